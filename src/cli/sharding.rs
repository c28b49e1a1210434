//! `--shard`, for the commands that can be spread over machines.

use serde::Serialize;

use super::output::Outlet;
use super::{Done, Exit, command_line, console};
use crate::scenario::Scenario;
use crate::study::JSON_FORMAT;
use crate::study::shard::{Origin, Part, Shard};

#[derive(Clone, Debug, clap::Args)]
pub struct Sharding {
    /// Play only part I of N, and write shard-I-of-N.json into --out for `provender merge`
    #[arg(long, value_name = "I/N", requires = "out")]
    pub shard: Option<Part>,
}

impl Outlet {
    /// Writes a shard in place of a report, and prints its path.
    pub fn deliver_shard(
        &self,
        study: &str,
        part: Part,
        scenario: &Scenario,
        settings: impl Serialize,
        results: impl Serialize,
    ) -> Done {
        let folder = self.folder.as_ref().ok_or("--shard needs --out, a folder to write the shard into")?;
        let origin = Origin::new(scenario, command_line::reproducing(), console::warnings());
        folder.put(&part.file_name(), &Shard::new(study, part, origin, settings, results).to_json())?;

        let file = folder.path().join(part.file_name()).display().to_string();
        if self.json {
            let json =
                serde_json::json!({ "format": JSON_FORMAT, "shard": part.index, "of": part.count, "file": file });
            console::print_json(&json)?;
        } else {
            console::print(file + "\n")?;
        }
        Ok(Exit::Fine)
    }
}
