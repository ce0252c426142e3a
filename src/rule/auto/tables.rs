//! A scheme's tables. They owe nothing to a key, so all the systems of one scheme share them.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::hinted;
use super::table::Table;
use crate::prior::{self, hints::QUALITIES};
use crate::scheme::Scheme;
use crate::scheme::rivals::Grid;

/// More schemes than one proof tries, or one profile holds. The oldest make way, and live on in their systems.
const KEPT: usize = 32;

/// Each is made when it is first needed.
pub struct Tables {
    pub scheme: Scheme,
    /// The cells of a second look, if it scores rivals.
    grid: Option<Grid>,
    for_text: OnceLock<Table>,
    for_hints: [OnceLock<Table>; QUALITIES],
}

impl Tables {
    pub fn of(scheme: Scheme, grid: Option<Grid>) -> Arc<Self> {
        static RECENT: Mutex<Vec<Arc<Tables>>> = Mutex::new(Vec::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = recent.iter().find(|tables| tables.scheme == scheme && tables.grid == grid) {
            return known.clone();
        }
        let tables =
            Arc::new(Self { scheme, grid, for_text: OnceLock::new(), for_hints: Default::default() });
        recent.insert(0, tables.clone());
        recent.truncate(KEPT);
        tables
    }

    pub fn for_text(&self) -> &Table {
        self.for_text.get_or_init(|| Table::of_priors(&self.scheme, prior::mixtures()))
    }

    pub fn for_hints(&self, quality: usize) -> &Table {
        self.for_hints[quality].get_or_init(|| hinted::table(&self.scheme, self.grid, quality))
    }
}
