//! Indented lines that grow a clause at a time, and wrap between clauses.

use std::fmt::{self, Display, Formatter};

use crate::report::printable;

const WIDTH: usize = 100;

#[derive(Default)]
pub struct Page {
    lines: Vec<Line>,
    /// The line that clauses are added to.
    pub current: usize,
}

struct Line {
    depth: usize,
    clauses: Vec<String>,
    /// What the line was begun for, if others may add to it.
    topic: Option<String>,
    is_sentence: bool,
}

impl Page {
    /// Starts a sentence on a line of its own.
    pub fn line(&mut self, depth: usize, text: impl Into<String>) {
        self.current = self.lines.len();
        self.lines.push(Line { depth, clauses: vec![text.into()], topic: None, is_sentence: true });
    }

    /// Starts a line that takes no full stop.
    pub fn heading(&mut self, depth: usize, text: impl Into<String>) {
        self.line(depth, text);
        self.lines[self.current].is_sentence = false;
    }

    /// A finished sentence, which may wrap between any two words.
    pub fn paragraph(&mut self, text: &str) {
        self.heading(0, "");
        self.lines[self.current].clauses = text.split(' ').map(String::from).collect();
    }

    /// Lengthens the last clause, with no break before the new words.
    pub fn add(&mut self, words: &str) {
        if let Some(last) = self.lines.get_mut(self.current).and_then(|line| line.clauses.last_mut()) {
            last.push_str(words);
        }
    }

    /// Ends the last clause with `mark`, and adds another.
    pub fn then(&mut self, mark: &str, clause: impl Into<String>) {
        self.add(mark);
        if let Some(line) = self.lines.get_mut(self.current) {
            line.clauses.push(clause.into());
        }
    }

    /// Adds a clause to the current line if that is about `topic`, and otherwise starts one that is.
    pub fn under(&mut self, depth: usize, topic: &str, mark: &str, clause: impl Into<String>) {
        let is_on_topic = |line: &Line| line.depth == depth && line.topic.as_deref() == Some(topic);
        if self.lines.get(self.current).is_some_and(is_on_topic) {
            self.then(mark, clause);
        } else {
            self.line(depth, topic);
            self.lines[self.current].topic = Some(topic.to_owned());
            self.then("", clause);
        }
    }

    /// Goes back to an earlier line, and gives it another first clause, with a colon if more follow.
    pub fn reopen(&mut self, at: usize, opening: String) {
        let clauses = &mut self.lines[at].clauses;
        clauses[0] = opening + if clauses.len() > 1 { ":" } else { "" };
        self.current = at;
    }
}

impl Display for Page {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            let indent = 2 * line.depth;
            let mut used = 0;
            for (at, clause) in line.clauses.iter().enumerate() {
                let clause = printable(clause);
                let length = clause.chars().count();
                let space = match at {
                    0 => indent,
                    _ if used + 1 + length < WIDTH => 1,
                    _ => {
                        writeln!(out)?;
                        used = 0;
                        indent + 4
                    }
                };
                write!(out, "{:space$}{clause}", "")?;
                used += space + length;
            }
            writeln!(out, "{}", if line.is_sentence { "." } else { "" })?;
        }
        Ok(())
    }
}
