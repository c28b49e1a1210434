//! The files in `scenarios/`.

use std::fs;
use std::path::Path;

use provender::Scenario;

#[test]
fn every_scenario_plays_without_a_warning_and_its_outcome_is_in_doubt() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let is_scenario = |path: &Path| {
        path.extension().is_some_and(|it| it == "toml")
            && path.file_stem().is_some_and(|stem| Path::new(stem).extension().is_none())
    };
    let files: Vec<_> = files.map(|file| file.unwrap().path()).filter(|path| is_scenario(path)).collect();
    assert!(files.len() >= 13);
    for file in files {
        let scenario = Scenario::load(&file).unwrap_or_else(|error| panic!("{error}"));
        let results = scenario.run(1000);
        let warnings = [&scenario.warnings(), results.warnings()].concat();
        assert!(warnings.is_empty(), "{}: {warnings:#?}", file.display());
        let survival = results.metric("survival").unwrap().value;
        assert!((0.2..0.95).contains(&survival), "{}: survival is {survival}", file.display());
    }
}
