//! What depends on the set A alone: the lead's records and the light lanes. All threads share them.
//!
//! One or two of the lead's queens, in central rows, are its *pivots*. Most partners clash with these,
//! so records are grouped by their pivots, and each group meets only the partners that are left.

use std::sync::{
    Arc, Mutex, OnceLock, PoisonError, Weak,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use itertools::Itertools;

use super::{
    chunks::chunks,
    kernel::LeadRecord,
    orbits::{LineSet, Votes},
    places::{Places, StagePlaces},
    planes::FixedLanes,
    spread::RowSpread,
    stage::Stage,
    vectors::Vectors,
};
use crate::{error::Run, run::Control, special::queens::grid::bits};

/// Fewer bytes than this are taken without asking how much memory there is.
const SMALL: u64 = 16 << 20;

/// No stage keeps more bytes of leads than this.
const LARGE: u64 = 8 << 30;

/// The tables of one set A.
pub struct Lead {
    pub merit: u32,
    pub row_votes: Votes,
    /// The rows of A without a pivot.
    pub rows: Vec<u32>,
    pub light_lanes: FixedLanes,
    /// The votes of the sets X, and of the sets Y, that go with A: always the first ones.
    pub col_votes: Vec<Votes>,
    pub lane_votes: Vec<Votes>,
    records: Vec<LeadRecord>,
    /// The path of some pivots, and where their records start.
    starts: Vec<(u8, usize)>,
}

impl Lead {
    fn new<V: Vectors>(vectors: V, stage: &Stage, places: &StagePlaces, set: &LineSet, control: &Control) -> Run<Self> {
        let votes = |sets: &[LineSet]| {
            sets.iter().take_while(|other| other.peak <= set.peak).map(|other| other.votes(set.peak)).collect_vec()
        };
        let light = &stage.light_lanes;
        let lane_votes = votes(&stage.partner_cols);
        let light_cols = (&places.light_lanes, lane_votes.len());
        let light_chunks = chunks(vectors, light, &light.rows_outside(set.lines), light_cols, control)?;
        let pivot_rows = pivot_rows(stage, set);
        let mut lead = Self {
            merit: set.peak,
            row_votes: set.votes(set.peak),
            rows: bits(set.lines.into()).filter(|row| !pivot_rows.contains(row)).collect(),
            light_lanes: FixedLanes::new(light.diagonal_count(), &light_chunks, lane_votes.len()),
            lane_votes,
            col_votes: votes(&stage.lead_cols),
            records: Vec::new(),
            starts: Vec::new(),
        };
        lead.list_records(stage, &places.lead, &pivot_rows, control)?;
        Ok(lead)
    }

    fn list_records(&mut self, stage: &Stage, places: &Places, pivot_rows: &[u32], control: &Control) -> Run<()> {
        stage.lead.each_placement(&[pivot_rows, &self.rows].concat(), control, |queens| {
            let Some(place) = places.of(queens.cols).find(|&place| place < self.col_votes.len()) else { return };
            let pivots = (queens.path >> (4 * self.rows.len())) as u8;
            if self.starts.last().is_none_or(|&(last, _)| last != pivots) {
                self.starts.push((pivots, self.records.len()));
            }
            self.records.push(LeadRecord::new(queens.path, place as u16));
        })?;
        self.records.shrink_to_fit();
        Ok(())
    }

    /// Each path of the pivots, with its records.
    pub fn groups(&self) -> impl Iterator<Item = (usize, &[LeadRecord])> {
        let ends = self.starts.iter().skip(1).map(|&(_, start)| start).chain([self.records.len()]);
        self.starts.iter().zip(ends).map(|(&(pivots, start), end)| (pivots.into(), &self.records[start..end]))
    }
}

/// At most two rows, and never all. Filtering the partners pays only for rows that many sets A have.
fn pivot_rows(stage: &Stage, set: &LineSet) -> Vec<u32> {
    let Stage { lead, forecast, .. } = stage;
    let from_centre = |row: &u32| (4 * row + 2 * lead.row_parity + 1).abs_diff(lead.board_height);
    let central = (0..lead.height()).sorted_by_key(from_centre).enumerate();
    let candidates = central.filter(|&(_, row)| set.lines >> row & 1 == 1).zip(forecast.pivot_reach);
    let pivots = candidates.take_while(|&((rank, _), reach)| rank < reach).map(|((_, row), _)| row);
    pivots.take(set.lines.count_ones() as usize - 1).collect()
}

/// The leads of one stage.
pub struct Leads {
    /// Rows of pivots, each with the places of the sets A that have them.
    pub by_pivot_rows: Vec<(Vec<u32>, Vec<usize>)>,
    pub places: StagePlaces,
    pub spread: RowSpread,
    /// As many as there is room for. Each unit builds the others again.
    kept: Vec<OnceLock<Arc<Lead>>>,
    next_to_build: AtomicUsize,
}

impl Leads {
    /// `room` is in bytes.
    pub fn new(stage: &Stage, room: u64) -> Self {
        let count = stage.lead_rows.len();
        let kept = (room / stage.forecast.lead_bytes).min(count as u64) as usize;
        let groups = (0..count).into_group_map_by(|&place| pivot_rows(stage, &stage.lead_rows[place]));
        Self {
            by_pivot_rows: groups.into_iter().sorted().collect(),
            places: StagePlaces::new(stage),
            spread: RowSpread::new(stage),
            kept: vec![OnceLock::new(); kept],
            next_to_build: AtomicUsize::new(0),
        }
    }

    /// Builds leads that no other thread has begun, until there are none.
    pub fn help_to_build<V: Vectors>(&self, vectors: V, stage: &Stage, control: &Control) -> Run<()> {
        loop {
            let place = self.next_to_build.fetch_add(1, Relaxed);
            if place >= self.kept.len() {
                return Ok(());
            }
            if stage.partner_rows.iter().any(|set| self.spread.suffices(set)(place)) {
                self.get(vectors, stage, place, control)?;
            }
        }
    }

    /// Never waits for another thread: at worst both build the same lead.
    pub fn get<V: Vectors>(&self, vectors: V, stage: &Stage, place: usize, control: &Control) -> Run<Arc<Lead>> {
        let slot = self.kept.get(place);
        if let Some(lead) = slot.and_then(OnceLock::get) {
            return Ok(lead.clone());
        }
        control.check()?;
        if stage.forecast.lead_bytes > SMALL {
            control.reserve(stage.forecast.lead_bytes)?;
        }
        let lead = Arc::new(Lead::new(vectors, stage, &self.places, &stage.lead_rows[place], control)?);
        Ok(slot.map_or(&lead, |slot| slot.get_or_init(|| lead.clone())).clone())
    }
}

/// A stage's leads, for as long as some thread holds them.
#[derive(Default)]
pub struct SharedLeads(Mutex<Weak<Leads>>);

impl SharedLeads {
    pub fn get(&self, stage: &Stage, control: &Control) -> Arc<Leads> {
        let mut shared = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        shared.upgrade().unwrap_or_else(|| {
            let bytes = stage.forecast.lead_bytes * stage.lead_rows.len() as u64;
            // Two stages are alive while the threads pass from one to the next.
            let room = if bytes < SMALL { SMALL } else { (control.memory_limit() / 3).min(LARGE) };
            let leads = Arc::new(Leads::new(stage, room));
            *shared = Arc::downgrade(&leads);
            leads
        })
    }
}
