//! Splits a formula's text into numbers, dice, words and signs.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::{Dice, Keep, Op};

/// The most dice in one formula.
pub const MAX_DICE: u16 = 1_000;
/// The most sides on a die.
pub const MAX_SIDES: u16 = 1_000;

/// Why a text is not a formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct FormulaError {
    /// The offending bytes of the formula's text.
    pub span: Range<usize>,
    pub message: String,
}

pub(super) fn fail<T>(span: Range<usize>, message: impl Into<String>) -> Result<T, FormulaError> {
    Err(FormulaError { span, message: message.into() })
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(i32),
    /// With the place where its sides are written.
    Dice(Dice, Range<usize>),
    /// A name or a function, less any quotation marks.
    Word(String),
    Operator(Op),
    Not,
    Open,
    Close,
    Comma,
    End,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// Longer signs come before those that they start with. Typeset forms are here for text pasted from a rulebook.
const SIGNS: &[(Op, &[&str])] = &[
    (Op::Add, &["+"]),
    (Op::Sub, &["-", "\u{2010}", "\u{2011}", "\u{2012}", "\u{2013}", "\u{2014}", "\u{2015}", "\u{2212}"]),
    (Op::Mul, &["*", "×", "·", "⋅", "∗", "✕"]),
    (Op::Div, &["/", "÷", "∕"]),
    (Op::Eq, &["==", "="]),
    (Op::Ne, &["!=", "<>", "≠"]),
    (Op::Le, &["<=", "≤"]),
    (Op::Ge, &[">=", "≥"]),
    (Op::Lt, &["<"]),
    (Op::Gt, &[">"]),
];

pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// Whether a value has just ended, so that `x` can only mean times.
    after_value: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { text, at: 0, after_value: false }
    }

    /// The next token, or `End` for ever after the last.
    pub fn read(&mut self) -> Result<Token, FormulaError> {
        self.take_while(char::is_whitespace);
        let start = self.at;
        let kind = self.kind()?;
        self.after_value = matches!(kind, Kind::Number(_) | Kind::Dice(..) | Kind::Word(_) | Kind::Close);
        Ok(Token { kind, span: start..self.at })
    }

    fn kind(&mut self) -> Result<Kind, FormulaError> {
        let start = self.at;
        let Some(first) = self.rest().chars().next() else { return Ok(Kind::End) };
        if let Some(&(op, _)) = SIGNS.iter().find(|(_, signs)| signs.iter().any(|sign| self.take(sign))) {
            return Ok(Kind::Operator(op));
        }
        if self.after_value && self.take_lone("x") {
            return Ok(Kind::Operator(Op::Mul));
        }
        if self.take_lone("d") {
            return self.dice(start, 1);
        }
        if first.is_ascii_digit() {
            return self.number_or_dice();
        }
        if first.is_alphabetic() || first == '_' {
            return self.word();
        }
        self.at += first.len_utf8();
        match first {
            '(' => Ok(Kind::Open),
            ')' => Ok(Kind::Close),
            ',' => Ok(Kind::Comma),
            stray => fail(start..self.at, stray_sign(stray)),
        }
    }

    fn number_or_dice(&mut self) -> Result<Kind, FormulaError> {
        let start = self.at;
        let number = self.digits().unwrap_or(0);
        if self.take_lone("d") {
            return self.dice(start, number);
        }
        match i32::try_from(number) {
            Ok(number) => Ok(Kind::Number(number)),
            Err(_) => fail(start..self.at, "this number is past the limit of 2,147,483,647"),
        }
    }

    /// What follows the `d`.
    fn dice(&mut self, start: usize, count: u32) -> Result<Kind, FormulaError> {
        let sides_start = self.at;
        let Some(sides) = self.take("%").then_some(100).or_else(|| self.digits()) else {
            return fail(start..self.at, "a die needs its number of sides right after the `d`, as in `d6` or `2d8`");
        };
        let sides_span = sides_start..self.at;
        let sides = match u16::try_from(sides) {
            Ok(0) => return fail(sides_span, "a die needs at least 1 side"),
            Ok(sides @ ..=MAX_SIDES) => sides,
            _ => return fail(sides_span, "this die is past the limit of 1,000 sides"),
        };
        let Ok(count @ ..=MAX_DICE) = u16::try_from(count) else { return too_many_dice(start..self.at) };
        let keep = self.keep(count)?;
        if self.rest().starts_with('!') && !self.rest().starts_with("!=") {
            return fail(self.at..self.at + 1, "exploding dice are not supported");
        }
        Ok(Kind::Dice(Dice { count, sides, keep }, sides_span))
    }

    /// `kh3`, `kl1`, `dl1` and the like.
    fn keep(&mut self, count: u16) -> Result<Keep, FormulaError> {
        let start = self.at;
        let Some(suffix) = ["kh", "kl", "k", "dl", "dh"].into_iter().find(|suffix| self.take_lone(suffix)) else {
            return Ok(Keep::All);
        };
        let Some(chosen) = u16::try_from(self.digits().unwrap_or(1)).ok().filter(|&chosen| chosen <= count) else {
            return fail(start..self.at, format!("this picks more dice than the {count} rolled"));
        };
        let kept = if suffix.starts_with('k') { chosen } else { count - chosen };
        Ok(match suffix {
            _ if kept == count => Keep::All,
            "kl" | "dh" => Keep::Lowest(kept),
            _ => Keep::Highest(kept),
        })
    }

    fn word(&mut self) -> Result<Kind, FormulaError> {
        let mut word = self.take_while(is_in_word).to_owned();
        while self.take(".") {
            word.push('.');
            word.push_str(self.part_of_name()?);
        }
        Ok(match word.to_ascii_lowercase().as_str() {
            "and" => Kind::Operator(Op::And),
            "or" => Kind::Operator(Op::Or),
            "not" => Kind::Not,
            "true" => Kind::Number(1),
            "false" => Kind::Number(0),
            _ => Kind::Word(word),
        })
    }

    /// What follows a dot: `kobold`, or `'giant rat'`.
    fn part_of_name(&mut self) -> Result<&'a str, FormulaError> {
        let start = self.at;
        if let Some(quote) = ["'", "\""].into_iter().find(|quote| self.take(quote)) {
            let part = self.take_while(|letter| !quote.contains(letter));
            return if self.take(quote) { Ok(part) } else { fail(start..start + 1, "this quote is never closed") };
        }
        match self.take_while(is_in_word) {
            "" => fail(start - 1..start, "a name must follow the dot, as in `pool.kobold`"),
            part => Ok(part),
        }
    }

    /// A run of digits; one too long for any limit reads as `u32::MAX`.
    fn digits(&mut self) -> Option<u32> {
        let digits = self.take_while(|letter| letter.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, wanted: &str) -> bool {
        let found = self.rest().get(..wanted.len()).is_some_and(|start| start.eq_ignore_ascii_case(wanted));
        self.at += if found { wanted.len() } else { 0 };
        found
    }

    /// Takes these letters unless they only begin a longer word, as `d` begins `day`.
    fn take_lone(&mut self, letters: &str) -> bool {
        let after = self.rest().get(letters.len()..).unwrap_or_default();
        !after.starts_with(|next: char| is_in_word(next) && !next.is_ascii_digit()) && self.take(letters)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|letter| !wanted(letter)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }
}

pub(super) fn too_many_dice<T>(span: Range<usize>) -> Result<T, FormulaError> {
    fail(span, "this is past the limit of 1,000 dice in a formula")
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || is_combining_mark(letter)
}

fn stray_sign(sign: char) -> String {
    match sign {
        '.' | '½' | '¼' | '¾' => "formulas use whole numbers: for one and a half times, write `* 3 / 2`".into(),
        '%' => "`%` only makes the die `d%`: for 35% of something, write `* 35 / 100`".into(),
        '!' => "write `not` to turn a condition round, and `!=` for \"is not\"".into(),
        '&' => "write `and` to join two conditions".into(),
        '|' => "write `or` to join two conditions".into(),
        '?' | ':' => "write a choice as `if(condition, then, otherwise)`".into(),
        '[' | ']' | '{' | '}' => "formulas use round brackets".into(),
        ';' => "separate the parts of `if`, `min` and `max` with commas".into(),
        _ => format!("`{}` has no meaning in a formula", sign.escape_debug()),
    }
}
