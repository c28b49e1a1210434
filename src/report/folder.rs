//! Files on disk, replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::{Formats, OutputError, Report};

/// Held for as long as any temporary file exists.
static WRITING: Mutex<()> = Mutex::new(());

/// An output folder that is known to take files.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
}

impl Folder {
    /// Makes the folder and tries it, so that a bad one is found before the run and not after.
    pub fn open(path: &Path) -> Result<Folder, OutputError> {
        if cfg!(not(feature = "report")) {
            return Err(OutputError::NotBuilt);
        }
        let refused = |cause| OutputError::Folder { path: path.to_owned(), cause };
        if path.is_file() {
            return Err(refused(io::Error::other("it is a file")));
        }
        fs::create_dir_all(path).map_err(refused)?;
        let _writing = writing();
        stage(path, b"trial").map_err(refused)?;
        Ok(Folder { path: path.to_owned() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes every file of a report, and returns their names. If the disk cannot hold them all, none is replaced.
    pub fn write(&self, report: &Report, formats: Formats) -> Result<Vec<String>, OutputError> {
        let files = report.files(formats)?;
        replace_all(files.iter().map(|file| (self.path.join(&file.name), file.bytes.as_slice())))?;
        Ok(files.into_iter().map(|file| file.name).collect())
    }

    /// Writes one file that is no part of a report.
    pub fn put(&self, name: &str, bytes: &[u8]) -> Result<(), OutputError> {
        replace_file(&self.path.join(name), bytes)
    }
}

/// Writes one file, whole or not at all.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), OutputError> {
    replace_all([(path.to_owned(), bytes)])
}

/// For the interrupt handler, just before it exits: lets a write under way finish, and keeps any other from starting.
pub fn abandon_writes() {
    std::mem::forget(writing());
}

fn writing() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Every file is written beside its place before the first is moved there.
fn replace_all<'a>(files: impl IntoIterator<Item = (PathBuf, &'a [u8])>) -> Result<(), OutputError> {
    let _writing = writing();
    let mut staged = Vec::new();
    for (path, bytes) in files {
        // A link keeps pointing at the file.
        let place = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let written = if place.exists() && !place.is_file() {
            Err(io::Error::other("something other than a file has that name"))
        } else {
            stage(place.parent().unwrap_or(&place), bytes)
        };
        staged.push((written.map_err(|cause| OutputError::File { path, cause })?, place));
    }
    staged.into_iter().try_for_each(|(written, path)| {
        written.persist(&path).map_err(|failure| OutputError::File { path, cause: failure.error })
    })
}

/// A hidden file, which is removed when dropped.
fn stage(folder: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    // `tempfile` alone would make a file that only its owner can read.
    let made = tempfile::Builder::new().prefix(".provender-").make_in(folder, |path| File::create_new(path));
    // Its errors name the hidden file, which would only puzzle.
    let (mut file, path) = made.map_err(|error| io::Error::from(error.kind()))?.into_parts();
    file.write_all(bytes)?;
    // Some file systems admit to being full only now.
    file.sync_data()?;
    Ok(path)
}
