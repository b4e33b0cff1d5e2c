//! Which queues are copied to which, as a graph whose nodes are routes.

use foldhash::HashMap;

use super::owner::Owner;
use crate::text::{Span, matches_generic};

/// These are enough to find any loop that a person wrote, and keep the graph small whatever the input.
const MAX_ONWARD_ROUTES: usize = 16;
const MAX_GENERIC_ROUTES: usize = 1000;

/// Says that messages which are put to one queue are copied to another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// The queue that messages are put to. For MQMR it may end in `*`, which stands for any ending.
    pub source: String,
    /// The queue that gets the copies.
    pub target: String,
    /// Where the target is written.
    pub span: Span,
    /// Whether MQ makes the copies itself, by a queue's STREAMQ. Otherwise the MQMR product does.
    pub is_streaming: bool,
}

/// Which queue managers a route concerns.
#[derive(Clone, Copy)]
pub(super) struct RouteScope {
    /// Who holds its source.
    pub(super) owner: Owner,
    /// Whether it is a STREAMQ whose own file defines the target, so that it means no other file's queue.
    pub(super) has_own_target: bool,
}

/// A group's routes, and the chains and loops that they form.
#[derive(Debug)]
pub struct Replication {
    routes: Vec<Route>,
    /// For each route, the indexes of those that copy its target onward.
    onward: Vec<Vec<usize>>,
    loops: Loops,
}

impl Replication {
    /// `scopes` has the scope of each route.
    pub(super) fn new(routes: Vec<Route>, scopes: &[RouteScope]) -> Self {
        let index = RouteIndex::new(&routes, scopes);
        let onward: Vec<Vec<usize>> = (0..routes.len()).map(|route| index.onward_of(route)).collect();
        let loops = Loops::find(&onward);
        Self { routes, onward, loops }
    }

    /// Every route: those of STREAMQ, and then those of MQMR.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// Each loop's routes, in the order in which a message takes them. Loops that share a route count as one.
    pub fn loops(&self) -> impl Iterator<Item = Vec<&Route>> {
        self.loops.all.iter().map(|cycle| cycle.iter().map(|&route| &self.routes[route]).collect())
    }

    /// Each route outside a loop whose target is copied onward, with a route that does so.
    pub fn chains(&self) -> impl Iterator<Item = (&Route, &Route)> {
        let outside_loops = (0..self.routes.len()).filter(|&route| !self.loops.contains[route]);
        outside_loops.filter_map(|route| {
            let next = *self.onward[route].first()?;
            Some((&self.routes[route], &self.routes[next]))
        })
    }
}

/// Finds routes by their source. Routes are given by their index.
struct RouteIndex<'a> {
    routes: &'a [Route],
    scopes: &'a [RouteScope],
    by_source: HashMap<&'a str, Vec<usize>>,
    /// The routes whose source ends in `*`.
    generic: Vec<usize>,
}

impl<'a> RouteIndex<'a> {
    fn new(routes: &'a [Route], scopes: &'a [RouteScope]) -> Self {
        let mut by_source: HashMap<&str, Vec<usize>> = HashMap::default();
        let mut generic = Vec::new();
        for (index, route) in routes.iter().enumerate() {
            by_source.entry(&route.source).or_default().push(index);
            if route.source.ends_with('*') && generic.len() < MAX_GENERIC_ROUTES {
                generic.push(index);
            }
        }
        Self { routes, scopes, by_source, generic }
    }

    /// The routes that copy this route's target onward.
    fn onward_of(&self, route: usize) -> Vec<usize> {
        let target = self.routes[route].target.as_str();
        let with_same_name = self.by_source.get(target).into_iter().flatten();
        let exact = with_same_name.filter(|&&next| self.may_be_same_queue(route, next));
        let generic = self.generic.iter().filter(|&&next| matches_generic(&self.routes[next].source, target));
        let candidates = exact.chain(generic).copied();
        candidates.filter(|&next| !self.are_in_different_ini_files(route, next)).take(MAX_ONWARD_ROUTES).collect()
    }

    /// Whether the target of `route` may be the source of `next`, which has its name, and not another's private queue.
    fn may_be_same_queue(&self, route: usize, next: usize) -> bool {
        // MQMR goes by names alone.
        if !self.routes[next].is_streaming {
            return true;
        }
        let RouteScope { owner, has_own_target } = self.scopes[route];
        let next_owner = self.scopes[next].owner;
        if owner.shares_file(next_owner) { owner.reaches(next_owner) } else { !has_own_target }
    }

    /// Each queue manager has an MQMR IniFile of its own, so one file's routes never feed another's.
    fn are_in_different_ini_files(&self, route: usize, next: usize) -> bool {
        let route = &self.routes[route];
        let next = &self.routes[next];
        !route.is_streaming && !next.is_streaming && route.span.file() != next.span.file()
    }
}

#[derive(Debug)]
struct Loops {
    /// The routes of each loop, in order.
    all: Vec<Vec<usize>>,
    /// For each route, whether it is in a loop.
    contains: Vec<bool>,
}

/// How far the search for loops has got with a route.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    NotYet,
    OnPath { depth: usize },
    Finished,
}

/// A route on the search's current path.
struct PathStep {
    route: usize,
    /// How many of its onward routes have been followed.
    followed: usize,
}

impl Loops {
    /// A depth-first search. It keeps its own stack, so that a long chain cannot overflow the thread's.
    fn find(onward: &[Vec<usize>]) -> Self {
        let mut loops = Self { all: Vec::new(), contains: vec![false; onward.len()] };
        let mut visits = vec![Visit::NotYet; onward.len()];
        for start in 0..onward.len() {
            if visits[start] != Visit::NotYet {
                continue;
            }
            visits[start] = Visit::OnPath { depth: 0 };
            let mut path = vec![PathStep { route: start, followed: 0 }];
            while let Some(step) = path.last_mut() {
                let Some(&next) = onward[step.route].get(step.followed) else {
                    visits[step.route] = Visit::Finished;
                    path.pop();
                    continue;
                };
                step.followed += 1;
                match visits[next] {
                    Visit::NotYet => {
                        visits[next] = Visit::OnPath { depth: path.len() };
                        path.push(PathStep { route: next, followed: 0 });
                    }
                    Visit::OnPath { depth } => loops.add(&path[depth..]),
                    Visit::Finished => {}
                }
            }
        }
        loops
    }

    /// Marks a loop's routes. It is listed only if it shares none with an earlier loop.
    fn add(&mut self, steps: &[PathStep]) {
        if steps.iter().all(|step| !self.contains[step.route]) {
            self.all.push(steps.iter().map(|step| step.route).collect());
        }
        for step in steps {
            self.contains[step.route] = true;
        }
    }
}
