//! Imports run one way, and only `lanes` knows the SIMD crate.

use std::fs;
use std::path::{Path, PathBuf};

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The modules, in the order of `lib.rs`.
fn layers() -> Vec<String> {
    let text = fs::read_to_string(source().join("lib.rs")).unwrap();
    text.lines().filter_map(|line| Some(line.strip_prefix("mod ")?.strip_suffix(';')?.to_owned())).collect()
}

/// Each Rust file under a folder, with its text.
fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match path.extension() {
        _ if path.is_dir() => files(&path),
        Some(extension) if extension == "rs" => vec![(path.clone(), fs::read_to_string(path).unwrap())],
        _ => Vec::new(),
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let layers = layers();
    assert_eq!((layers[0].as_str(), layers.len()), ("lanes", fs::read_dir(source()).unwrap().count() - 2));
    for (depth, layer) in layers.iter().enumerate() {
        for (path, text) in files(&source().join(layer)) {
            for after in text.split("crate::").skip(1) {
                let name: String = after.chars().take_while(|it| it.is_alphanumeric() || *it == '_').collect();
                assert!(layers[..=depth].contains(&name), "{} imports `crate::{name}`", path.display());
            }
        }
    }
}

#[test]
fn only_lanes_knows_the_simd_crate_and_rules_use_no_floats() {
    for layer in &layers()[1..] {
        for (path, text) in files(&source().join(layer)) {
            assert!(!text.contains("fearless_simd"), "{}", path.display());
            let is_play = ["plan", "state", "rules", "metrics", "engine"].contains(&layer.as_str());
            assert!(!is_play || !(text.contains("f64") || text.contains("f32")), "{}", path.display());
        }
    }
}
