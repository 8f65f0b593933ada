//! Saves a sweep's layer beside a checkpoint, so that it can go on from there.
//!
//! A file is named by a hash of all steps, so only the same sweep ever finds it. It holds little-endian words: the time
//! and the number of chunks; for each chunk its stride, its records, its size and its words; and SHA-256 of all that.

use std::{
    fs::{self, File},
    hash::{Hash, Hasher},
    io::{self, BufReader, ErrorKind, Read, Write},
    path::PathBuf,
    time::Duration,
};

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::{
    layer::{Chunk, Layer},
    programme::Programme,
};
use crate::{
    error::Run,
    files::{self, Durability},
    run::{Control, Progress, platform::Instant},
};

/// Changes whenever the meaning of a step or the layout of a file does.
const VERSION: u32 = 1;
const SHORTEST_PERIOD: Duration = Duration::from_millis(400);
/// The sweep goes on for so many times as long as the last save took.
const WORK_FOR_A_SAVE: u32 = 10;

pub struct Saving<'a> {
    programme: &'a Programme,
    control: &'a Control,
    /// `None` if there is no checkpoint.
    path: Option<PathBuf>,
    due: Instant,
    /// The time of the layer in the file, if there is one.
    saved: Option<usize>,
}

impl<'a> Saving<'a> {
    pub fn new(programme: &'a Programme, control: &'a Control) -> Self {
        let path = control.shelf.folder().map(|folder| {
            let mut hasher = Summed::new(io::sink());
            (VERSION, programme.words, programme.goal, &programme.steps).hash(&mut hasher);
            folder.join(hasher.sum.finalize().iter().map(|byte| format!("{byte:02x}")).join(""))
        });
        Self { programme, control, path, due: Instant::now() + SHORTEST_PERIOD, saved: None }
    }

    /// The saved layer. One that cannot be read only costs the time to make it again.
    pub fn resume(&mut self) -> Run<Option<Layer>> {
        let Some((path, size)) = self.path.as_ref().and_then(|path| Some((path, fs::metadata(path).ok()?.len())))
        else {
            return Ok(None);
        };
        self.control.reserve(size)?;
        let (layer, steps) = (File::open(path).and_then(|file| read(file, size)), self.programme.steps.len());
        let note = match &layer {
            Ok(layer) => format!("resuming: a sweep has done {} of {steps} steps", layer.time),
            Err(error) => format!("cannot use {}: {error}; its sweep starts again", path.display()),
        };
        self.control.report(|| Progress::Note(note));
        self.saved = layer.as_ref().ok().map(|layer| layer.time);
        Ok(layer.ok())
    }

    pub fn is_due(&self) -> bool {
        self.path.is_some() && Instant::now() >= self.due
    }

    /// Saves the layer if that is due. The last one, which is small, always takes the place of an earlier one.
    pub fn offer(&mut self, layer: &Layer) -> Run<()> {
        let is_last = layer.time == self.programme.steps.len() && self.saved.is_some_and(|time| time < layer.time);
        if is_last || self.is_due() { self.save(layer) } else { Ok(()) }
    }

    pub fn save(&mut self, layer: &Layer) -> Run<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let (started, unwritable) = (Instant::now(), |error| files::unwritable(path, &error));
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
        files::replace(path, Durability::Synced, |file| write(layer, file).map_err(unwritable))?;
        self.due = Instant::now() + SHORTEST_PERIOD.max(WORK_FOR_A_SAVE * started.elapsed());
        self.saved = Some(layer.time);
        Ok(())
    }
}

fn write(layer: &Layer, file: &mut dyn Write) -> io::Result<()> {
    let mut file = Summed::new(file);
    file.put(&[layer.time as u64, layer.chunks().count() as u64])?;
    for Chunk { stride, len, words } in layer.chunks() {
        file.put(&[*stride as u64, *len as u64, words.len() as u64])?;
        file.put(words)?;
    }
    file.inner.write_all(&file.sum.finalize())
}

/// Each chunk becomes a bucket, which the sweep's first block splits anew.
fn read(file: File, size: u64) -> io::Result<Layer> {
    let mut file = Summed::new(BufReader::new(file));
    let (head, mut buckets, mut checksum) = (file.get(2)?, Vec::new(), Vec::new());
    for _ in 0..head[1] {
        let head = file.get(3)?;
        let words = file.get(head[2].min(size / 8))?;
        buckets.push(vec![Chunk { stride: head[0] as usize, len: head[1] as usize, words }]);
    }
    file.inner.read_to_end(&mut checksum)?;
    if checksum[..] != file.sum.finalize()[..] {
        return Err(io::Error::new(ErrorKind::InvalidData, "its checksum is wrong"));
    }
    Ok(Layer { time: head[0] as usize, buckets })
}

/// A stream, and the hash of what has gone through it.
struct Summed<T> {
    inner: T,
    sum: Sha256,
}

impl<T> Summed<T> {
    fn new(inner: T) -> Self {
        Self { inner, sum: Sha256::new() }
    }
}

impl<T: Write> Summed<T> {
    fn put(&mut self, words: &[u64]) -> io::Result<()> {
        let bytes = words.iter().map(|word| word.to_le_bytes()).collect_vec();
        self.sum.update(bytes.as_flattened());
        self.inner.write_all(bytes.as_flattened())
    }
}

impl<T: Read> Summed<T> {
    fn get(&mut self, words: u64) -> io::Result<Vec<u64>> {
        let mut bytes = vec![[0; 8]; words as usize];
        self.inner.read_exact(bytes.as_flattened_mut())?;
        self.sum.update(bytes.as_flattened());
        Ok(bytes.into_iter().map(u64::from_le_bytes).collect())
    }
}

impl Hasher for Summed<io::Sink> {
    fn write(&mut self, bytes: &[u8]) {
        self.sum.update(bytes);
    }

    fn finish(&self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|byte| self.sum.clone().finalize()[byte]))
    }
}
