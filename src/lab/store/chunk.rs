//! The chunks that a log is made of. A chunk holds some records of one series.
//!
//! Each chunk has a marker and a checksum, so damage to a log loses only the damaged chunks.
//!
//! ```text
//! marker (4 bytes) | length of the body (4) | CRC-32 of the body (4) | body: heading, records
//! ```
//!
//! The two numbers are little-endian, and the body is in postcard's encoding. Keys are delta
//! encoded: before each record stands the difference between its key and the previous key. For
//! neighbouring runs of a plan, that difference takes three bytes.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::lab::plan::RunKey;

const MARKER: [u8; 4] = *b"\xf5KL1";
const FRAME_BYTES: usize = 12;

/// A block of runs fills far less than this, so a greater length shows damage.
const MAX_BODY_BYTES: u64 = 1 << 24;

/// The difference between two keys, component by component.
type KeyDelta = [i64; 3];

/// What a chunk says about its records.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading<'a> {
    /// The cache key of their series.
    pub cache_key: &'a str,
    /// The revision of the search that made them.
    pub revision: u32,
    /// How often the folder had been recomputed. A later generation overrides an earlier one.
    pub generation: u32,
    /// The range of their keys.
    pub bounds: Bounds,
}

/// The bounding box of some keys: the least and the greatest value of each component.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bounds([(u64, u64); 3]);

impl Bounds {
    pub fn of(keys: impl Iterator<Item = RunKey>) -> Self {
        let mut bounds = [(u64::MAX, 0); 3];
        for key in keys {
            for ((least, greatest), value) in bounds.iter_mut().zip(key) {
                *least = value.min(*least);
                *greatest = value.max(*greatest);
            }
        }
        Self(bounds)
    }

    /// Whether the two sets of keys may have one in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .all(|(a, b)| a.0 <= b.1 && b.0 <= a.1)
    }
}

/// Appends a whole chunk to `bytes`.
pub fn encode<R: Serialize>(
    heading: &Heading,
    records: impl Iterator<Item = (RunKey, R)>,
    bytes: &mut Vec<u8>,
) {
    let mut body = postcard::to_stdvec(heading).expect("a heading is plain data");
    let mut last = RunKey::default();
    for (key, record) in records {
        let delta: KeyDelta =
            std::array::from_fn(|at| key[at].wrapping_sub(last[at]).cast_signed());
        body = postcard::to_extend(&(delta, record), body).expect("a record is plain data");
        last = key;
    }
    bytes.extend(MARKER);
    bytes.extend((body.len() as u32).to_le_bytes());
    bytes.extend(crc32fast::hash(&body).to_le_bytes());
    bytes.extend(body);
}

/// Calls `found` with each key and record in the body of a chunk.
pub fn decode<R: DeserializeOwned>(
    body: &[u8],
    mut found: impl FnMut(RunKey, R),
) -> io::Result<()> {
    let (_, mut rest) = postcard::take_from_bytes::<Heading>(body).map_err(io::Error::other)?;
    let mut key = RunKey::default();
    while !rest.is_empty() {
        let ((delta, record), after): ((KeyDelta, R), _) =
            postcard::take_from_bytes(rest).map_err(io::Error::other)?;
        rest = after;
        key = std::array::from_fn(|at| key[at].wrapping_add_signed(delta[at]));
        found(key, record);
    }
    Ok(())
}

/// Finds the intact chunks of `log`, from byte `first` on.
///
/// Calls `found` with each chunk's heading, and with the offset and length of its body. Returns the
/// number of bytes that belong to no intact chunk.
pub fn scan(
    log: &mut (impl BufRead + Seek),
    first: u64,
    mut found: impl FnMut(Heading, u64, usize),
) -> io::Result<u64> {
    let mut offset = log.seek(SeekFrom::Start(first))?;
    let mut intact = 0;
    let mut body = Vec::new();
    loop {
        match log.skip_until(MARKER[0])? {
            0 => return Ok(offset - first - intact),
            skipped => offset += skipped as u64,
        }
        let is_intact = read_body(log, &mut body)?;
        match postcard::from_bytes(&body) {
            Ok(heading) if is_intact => {
                offset += FRAME_BYTES as u64 - 1;
                found(heading, offset, body.len());
                offset += body.len() as u64;
                intact += (FRAME_BYTES + body.len()) as u64;
            }
            // The next intact chunk may begin anywhere inside a torn one.
            _ => offset = log.seek(SeekFrom::Start(offset))?,
        }
    }
}

/// Reads a chunk whose first byte has been read already. Returns whether the chunk is intact.
fn read_body(log: &mut impl Read, body: &mut Vec<u8>) -> io::Result<bool> {
    body.clear();
    log.take(FRAME_BYTES as u64 - 1).read_to_end(body)?;
    let frame = body.strip_prefix(&MARKER[1..]).map(<[u8]>::as_chunks);
    let Some((&[length, checksum], _)) = frame else {
        return Ok(false);
    };
    let length = u64::from(u32::from_le_bytes(length));
    body.clear();
    log.take(length.min(MAX_BODY_BYTES)).read_to_end(body)?;
    Ok(body.len() as u64 == length && crc32fast::hash(body).to_le_bytes() == checksum)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chunk(trial: u64) -> Vec<u8> {
        let records = [([u64::MAX, 0xf5, trial], u64::MAX)];
        let bounds = Bounds::of(records.iter().map(|(key, _)| *key));
        let heading = Heading {
            cache_key: "series",
            revision: 1,
            generation: 0,
            bounds,
        };
        let mut bytes = Vec::new();
        encode(&heading, records.into_iter(), &mut bytes);
        bytes
    }

    fn trials(log: &[u8]) -> Vec<u64> {
        let mut trials = Vec::new();
        scan(&mut io::Cursor::new(log), 0, |_, offset, length| {
            let body = &log[offset as usize..][..length];
            decode(body, |key, _: u64| trials.push(key[2])).unwrap();
        })
        .unwrap();
        trials
    }

    #[test]
    fn damage_anywhere_costs_one_chunk_and_no_more() {
        let [first, middle, last] = [1, 2, 3].map(chunk);
        assert_eq!(trials(&[&first[..], &middle, &last].concat()), [1, 2, 3]);
        for at in 0..middle.len() {
            assert_eq!(trials(&[&first, &middle[..at], &last].concat()), [1, 3]);
            assert_eq!(trials(&[&first, &middle[..at]].concat()), [1]);
            let mut flipped = middle.clone();
            flipped[at] ^= 0x10;
            assert_eq!(trials(&[&first[..], &flipped, &last].concat()), [1, 3]);
        }
    }
}
