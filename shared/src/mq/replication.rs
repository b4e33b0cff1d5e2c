//! Which queues are copied to which, as a graph.

use foldhash::HashMap;

use super::owner::Owner;
use crate::text::{Span, matches_generic};

/// Messages that are put to `source` are copied to `target`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// For MQMR it may end in `*`.
    pub source: String,
    pub target: String,
    pub span: Span,
    /// By STREAMQ rather than by MQMR.
    pub is_streaming: bool,
}

#[derive(Debug)]
pub struct Replication {
    routes: Vec<Route>,
    /// For each route, those that copy its target onward.
    onward: Vec<Vec<usize>>,
    loops: Vec<Vec<usize>>,
    in_loop: Vec<bool>,
}

impl Replication {
    /// `is_local` says that a route's target is its own owner's queue of that name.
    pub(super) fn new(
        routes: Vec<Route>,
        owner_of: impl Fn(&Route) -> Owner,
        is_local: impl Fn(&Route) -> bool,
    ) -> Self {
        // A few are enough to find any loop that a person wrote, and keep the graph small whatever the input.
        const MOST_ONWARD: usize = 16;
        let mut by_source: HashMap<&str, Vec<usize>> = HashMap::default();
        routes.iter().enumerate().for_each(|(index, route)| by_source.entry(&route.source).or_default().push(index));
        let patterns: Vec<_> =
            routes.iter().enumerate().filter(|(_, route)| route.source.ends_with('*')).take(1000).collect();
        let owners: Vec<_> = routes.iter().map(owner_of).collect();
        let onward_of = |(route, &ours): (&Route, &Owner)| {
            let is_local = is_local(route);
            let exact = by_source.get(route.target.as_str()).into_iter().flatten().copied();
            let exact = exact.filter(|&next| {
                let theirs = owners[next];
                !routes[next].is_streaming || ours.reaches(theirs) || !ours.shares_file(theirs) && !is_local
            });
            let generic = patterns
                .iter()
                .filter(|(_, next)| matches_generic(&next.source, &route.target))
                .map(|(index, _)| *index);
            // Each queue manager has an IniFile of its own.
            let is_same_manager = |next: &usize| {
                route.is_streaming || routes[*next].is_streaming || routes[*next].span.file() == route.span.file()
            };
            exact.chain(generic).filter(is_same_manager).take(MOST_ONWARD).collect()
        };
        let onward = routes.iter().zip(&owners).map(onward_of).collect();
        let mut replication = Self { in_loop: vec![false; routes.len()], routes, onward, loops: Vec::new() };
        replication.find_loops();
        replication
    }

    /// A depth-first search without recursion. Loops that share a route count as one.
    fn find_loops(&mut self) {
        let mut visited = vec![false; self.routes.len()];
        let mut depth_of: Vec<Option<usize>> = vec![None; self.routes.len()];
        for start in 0..self.routes.len() {
            let mut path = Vec::new();
            let mut next = Some(start);
            loop {
                match next.map(|route| (route, depth_of[route])) {
                    Some((_, Some(depth))) => {
                        let cycle: Vec<usize> = path[depth..].iter().map(|&(route, _)| route).collect();
                        let is_new = !cycle.iter().any(|&route| self.in_loop[route]);
                        cycle.iter().for_each(|&route| self.in_loop[route] = true);
                        self.loops.extend(is_new.then_some(cycle));
                    }
                    Some((route, None)) if !std::mem::replace(&mut visited[route], true) => {
                        depth_of[route] = Some(path.len());
                        path.push((route, 0));
                    }
                    Some(_) => {}
                    None => path.pop().into_iter().for_each(|(route, _)| depth_of[route] = None),
                }
                let Some((route, tried)) = path.last_mut() else { break };
                next = self.onward[*route].get(*tried).copied();
                *tried += 1;
            }
        }
    }

    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// Each loop's routes, in order.
    pub fn loops(&self) -> impl Iterator<Item = Vec<&Route>> {
        self.loops.iter().map(|cycle| cycle.iter().map(|&route| &self.routes[route]).collect())
    }

    /// Each route outside a loop whose target is copied onward, with a route that does so.
    pub fn chains(&self) -> impl Iterator<Item = (&Route, &Route)> {
        let outside_loops = (0..self.routes.len()).filter(|&route| !self.in_loop[route]);
        outside_loops.filter_map(|route| Some((&self.routes[route], &self.routes[*self.onward[route].first()?])))
    }
}
