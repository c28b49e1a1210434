//! Ranges of numbers and of dice. Steps are taken in decimals, so that `0.2..0.3:0.025` ends on 0.3 exactly.

use std::fmt::{self, Display, Formatter};
use std::iter;

use super::{AxisError, MOST_POINTS};
use crate::formula::step_dice;

const DECIMALS: usize = 12;
const ONE: i128 = 10i128.pow(DECIMALS as u32);

/// A range of fractions that is given no step takes this many.
const USUAL_STEPS: u32 = 10;

/// More than there are sizes of dice.
const MOST_DICE_STEPS: i32 = 20;

/// A decimal number and its unit: `0.25`, `35%`, `30 ft`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Amount<'a> {
    /// In parts of `ONE`.
    parts: i128,
    unit: &'a str,
}

impl<'a> Amount<'a> {
    pub(super) fn read(text: &'a str) -> Option<Amount<'a>> {
        let text = text.trim();
        let digits = text.trim_end_matches(|letter: char| letter.is_alphabetic() || letter == '%');
        let unit = &text[digits.len()..];
        let digits = digits.trim().replace('_', "").replace(['−', '–'], "-");
        // A float prints as the shortest decimal that reads back the same, which is the one typed.
        let plain = digits.parse::<f64>().ok().filter(|number| number.abs() < 1e15)?.to_string();
        let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
        let parts = format!("{whole}{fraction:0<DECIMALS$}").parse().ok().filter(|_| fraction.len() <= DECIMALS)?;
        Some(Amount { parts, unit }).filter(|_| !unit.starts_with(['d', 'D']))
    }

    pub(super) fn is_bare(&self) -> bool {
        self.unit.is_empty()
    }

    pub(super) fn number(self) -> Option<f64> {
        let places = [("", DECIMALS), ("%", DECIMALS + 2)].into_iter().find(|&(unit, _)| unit == self.unit)?.1;
        format!("{}e-{places}", self.parts).parse().ok()
    }
}

impl Display for Amount<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let digits = format!("{}.{:0DECIMALS$}", self.parts.abs() / ONE, self.parts.abs() % ONE);
        let sign = if self.parts < 0 { "-" } else { "" };
        let space = if matches!(self.unit, "" | "%") { "" } else { " " };
        write!(out, "{sign}{}{space}{}", digits.trim_end_matches('0').trim_end_matches('.'), self.unit)
    }
}

pub(super) fn is_range(item: &str) -> bool {
    item.contains("..") && !item.starts_with(['"', '\'', '[', '{'])
}

/// Every setting of a range. Both ends are among them, even where that makes the last step a short one.
pub(super) fn expand(range: &str) -> Result<Vec<String>, AxisError> {
    let malformed = || AxisError::NotRange(range.into());
    let (ends, step) = range.split_once(':').map_or((range, None), |(ends, step)| (ends, Some(step)));
    let (low, high) = ends.split_once("..").filter(|_| !ends.contains("...")).ok_or_else(malformed)?;
    let (Some(low), Some(high)) = (Amount::read(low), Amount::read(high)) else {
        return dice(low.trim(), high.trim()).filter(|_| step.is_none()).ok_or_else(malformed);
    };
    let step = step.map(|step| Amount::read(step).ok_or_else(malformed)).transpose()?;
    let unit = common_unit([low, high].into_iter().chain(step)).ok_or_else(|| AxisError::MixedUnits(range.into()))?;

    let span = high.parts - low.parts;
    let is_whole = low.parts % ONE == 0 && high.parts % ONE == 0 && unit != "%";
    let usual = if is_whole { ONE } else { (span.abs() / i128::from(USUAL_STEPS)).max(1) };
    let step = step.map_or(usual, |step| step.parts);
    if step == 0 {
        Err(AxisError::ZeroStep(range.into()))
    } else if span.signum() == -step.signum() {
        Err(AxisError::EmptyRange(range.into()))
    } else if span / step >= MOST_POINTS as i128 {
        Err(AxisError::TooMany)
    } else {
        Ok(walk(low.parts, high.parts, step, unit))
    }
}

/// A rising range of numbers in so many equal steps.
pub(super) fn divide(low: &str, high: &str, steps: u32) -> Option<Vec<String>> {
    let (low, high) = (Amount::read(low)?, Amount::read(high)?);
    let step = ((high.parts - low.parts) / i128::from(steps)).max(1);
    Some(walk(low.parts, high.parts, step, common_unit([low, high].into_iter())?))
}

fn walk(low: i128, high: i128, step: i128, unit: &str) -> Vec<String> {
    let before_end = (0..).map(|taken| low + taken * step).take_while(|at| (high - at).signum() == step.signum());
    before_end.chain(iter::once(high)).map(|parts| Amount { parts, unit }.to_string()).collect()
}

/// A bare 0 is the same in any unit.
fn common_unit<'a>(amounts: impl Iterator<Item = Amount<'a>>) -> Option<&'a str> {
    let mut units = amounts.filter(|amount| amount.parts != 0 || !amount.is_bare()).map(|amount| amount.unit);
    let first = units.next().unwrap_or("");
    units.all(|unit| unit.eq_ignore_ascii_case(first)).then_some(first)
}

/// Each size of die from one formula's to the other's.
fn dice(low: &str, high: &str) -> Option<Vec<String>> {
    let plain = |text: &str| text.to_lowercase().replace(' ', "");
    let larger = (1..MOST_DICE_STEPS).map_while(|steps| step_dice(low, steps));
    let mut sizes: Vec<String> = iter::once(low.into()).chain(larger).collect();
    sizes.truncate(sizes.iter().position(|size| plain(size) == plain(high))? + 1);
    Some(sizes).filter(|sizes| sizes.len() > 1)
}
