//! A sweep's progress on disk: a heading, then a line for each point as it is finished.
//!
//! The file only grows and every line has a checksum, so a kill at any moment costs at most the unfinished lines. It is
//! named after all that its figures depend on, so no other sweep reads it or writes over it.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::Point;
use crate::study::StudyError;

const HEADING: &str = "provender sweep progress, format 1\n";
const PREFIX: &str = "sweep-progress-";

pub struct Journal {
    path: PathBuf,
    file: File,
    /// The points that an earlier try finished, from the first on.
    pub(super) recovered: Vec<Point>,
}

impl Journal {
    /// Opens or starts the journal of these points of the grid with this fingerprint.
    pub fn open(folder: &Path, fingerprint: &str, points: Range<usize>) -> Result<Journal, StudyError> {
        let path = folder.join(format!("{PREFIX}{fingerprint}-{}-{}.txt", points.start, points.end));
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let file = file.map_err(|error| failure(&path, &error))?;
        // Some network disks have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(StudyError::Refused(format!("this very sweep is already running into {}", folder.display())));
        }
        let recovered = recover(&file, points).map_err(|error| failure(&path, &error))?;
        Ok(Journal { path, file, recovered })
    }

    /// How many points need not be played again.
    pub fn resumed(&self) -> usize {
        self.recovered.len()
    }

    /// The journals that other sweeps have left in a folder. Those of this grid's other shards do not count.
    pub fn strangers(folder: &Path, fingerprint: &str) -> Vec<String> {
        let names =
            fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|it| it.file_name().into_string().ok());
        names.filter(|name| name.strip_prefix(PREFIX).is_some_and(|rest| !rest.starts_with(fingerprint))).collect()
    }

    pub(super) fn append(&mut self, first: usize, points: &[Point]) -> Result<(), StudyError> {
        let lines: String = points.iter().zip(first..).map(|(point, index)| line(index, point)).collect();
        self.file.write_all(lines.as_bytes()).map_err(|error| failure(&self.path, &error))
    }

    /// For when the results are safely written.
    pub fn remove(self) -> Result<(), StudyError> {
        drop(self.file);
        fs::remove_file(&self.path).map_err(|error| failure(&self.path, &error))
    }
}

/// Reads up to the first line that is cut short or damaged, and drops the file's rest.
fn recover(mut file: &File, indices: Range<usize>) -> io::Result<Vec<Point>> {
    let (mut reader, mut text) = (BufReader::new(file), Vec::new());
    let (mut points, mut sound) = (Vec::new(), reader.read_until(b'\n', &mut text)?);
    if text == HEADING.as_bytes() {
        for index in indices {
            text.clear();
            reader.read_until(b'\n', &mut text)?;
            let point = text.splitn(2, |&byte| byte == b' ').nth(1).and_then(|json| serde_json::from_slice(json).ok());
            let Some(point) = point.filter(|point| line(index, point).as_bytes() == text) else { break };
            points.push(point);
            sound += text.len();
        }
    } else {
        file.rewind()?;
        file.write_all(HEADING.as_bytes())?;
        sound = HEADING.len();
    }
    file.set_len(sound as u64)?;
    file.seek(SeekFrom::End(0))?;
    Ok(points)
}

fn line(index: usize, point: &Point) -> String {
    let json = serde_json::json!(point);
    format!("{} {json}\n", super::short_hex(Sha256::new_with_prefix(format!("{index} {json}"))))
}

fn failure(path: &Path, error: &io::Error) -> StudyError {
    StudyError::Refused(format!("cannot keep the sweep's progress in {}: {error}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &[u8] = include_bytes!("../../../tests/fixtures/sweep-progress.txt");

    fn points() -> Vec<Point> {
        let point = |figure| Point { figures: vec![figure, Some([0.1 + 0.2, -1e-300, 7.0])], ceilings: [].into() };
        vec![
            point(None),
            Point { ceilings: ["Zoë\nhit a ceiling".into()].into(), ..point(None) },
            point(Some([1.0; 3])),
        ]
    }

    /// Opens a journal that holds `bytes`, finishes it, and returns how many points it had and what it then holds.
    fn finish(bytes: &[u8]) -> (usize, Vec<u8>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sweep-progress-abc-4-7.txt");
        fs::write(&path, bytes).unwrap();
        let mut journal = Journal::open(folder.path(), "abc", 4..7).unwrap();
        let had = journal.resumed();
        assert_eq!(journal.recovered, points()[..had]);
        journal.append(4 + had, &points()[had..]).unwrap();
        drop(journal);
        (had, fs::read(path).unwrap())
    }

    #[test]
    fn a_journal_of_format_1_resumes_wherever_it_was_cut() {
        for length in 0..=FIXTURE.len() {
            let whole_lines = FIXTURE[..length].iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!(finish(&FIXTURE[..length]), (whole_lines.saturating_sub(1), FIXTURE.to_vec()), "{length}");
        }
    }

    #[test]
    fn a_damaged_line_and_all_after_it_are_played_again() {
        let text = str::from_utf8(FIXTURE).unwrap();
        assert_eq!(finish(text.replace("ceiling\"", "celling\"").as_bytes()), (1, FIXTURE.to_vec()));
        assert_eq!(finish(text.replace("format 1", "format 2").as_bytes()), (0, FIXTURE.to_vec()));
    }

    #[test]
    fn one_sweep_cannot_run_twice_at_once_but_its_shards_can() {
        let folder = tempfile::tempdir().unwrap();
        let _running = Journal::open(folder.path(), "abc", 0..2).unwrap();
        assert!(Journal::open(folder.path(), "abc", 0..2).is_err_and(|error| error.to_string().contains("already")));
        assert!(Journal::open(folder.path(), "abc", 2..4).is_ok());
        assert_eq!(
            [Journal::strangers(folder.path(), "abc").len(), Journal::strangers(folder.path(), "def").len()],
            [0, 2]
        );
    }
}
