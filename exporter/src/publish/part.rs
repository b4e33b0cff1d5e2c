//! A part of the metrics, which is encoded anew only when what it is made from has changed.

use std::any::Any;
use std::sync::{Arc, Weak};

use anyhow::Result;

use super::Encoded;

/// A value that is never changed, only replaced. So its address tells whether it is still the same.
pub(super) type Input = Weak<dyn Any + Send + Sync>;

pub(super) fn input<T: Send + Sync + 'static>(value: &Arc<T>) -> Input {
    Arc::<T>::downgrade(value)
}

pub(super) struct Part {
    /// For the log.
    name: &'static str,
    encoded: Arc<Encoded>,
    made_from: Vec<Input>,
}

impl Part {
    pub(super) fn empty(name: &'static str) -> Result<Self> {
        Ok(Self { name, encoded: Arc::new(Encoded::new(String::new())?), made_from: Vec::new() })
    }

    pub(super) fn is_made_from(&self, inputs: &[Input]) -> bool {
        inputs.len() == self.made_from.len() && inputs.iter().zip(&self.made_from).all(|(one, other)| one.ptr_eq(other))
    }

    /// Calls `encode` only if `inputs` are not those of the last call.
    pub(super) fn get(&mut self, inputs: Vec<Input>, encode: impl FnOnce() -> Result<String>) -> Result<Arc<Encoded>> {
        if !self.is_made_from(&inputs) {
            self.encoded = Arc::new(Encoded::new(encode()?)?);
            self.made_from = inputs;
            tracing::debug!(bytes = self.encoded.length(), "encoded the {}", self.name);
        }
        Ok(self.encoded.clone())
    }
}
