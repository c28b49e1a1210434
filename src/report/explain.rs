//! The report of `explain`: the story, with each member's Blood drawn and tabled by day.

use super::{Along, Axis, Chart, Data, Ink, Measure, Passage, Plot, Report, Series, TextFile, changed_dials, story};
use crate::metrics::Unit;
use crate::state::{Event, Status};
use crate::stats::Estimate;
use crate::study::explain::Explanation;

pub fn report(Explanation { scenario, story }: &Explanation) -> Report {
    let evenings: Vec<&[Status]> = story
        .events
        .iter()
        .filter_map(|event| if let Event::DayEnds { members, .. } = event { Some(members.as_slice()) } else { None })
        .collect();
    let title = story::title(scenario, story);
    Report {
        findings: story::opening(story),
        charts: vec![blood(&evenings, &title)],
        dials: changed_dials(scenario),
        passages: vec![Passage { title: "Roll by roll".into(), text: story::play_by_play(scenario, story) }],
        data: vec![table(&evenings)],
        texts: vec![TextFile { name: "story.txt", text: story::tell(scenario, story) }],
        title,
        ..Report::default()
    }
}

fn blood(evenings: &[&[Status]], caption: &str) -> Chart {
    let exactly = |value: f64| Some(Estimate { value, low: value, high: value });
    let line = |(at, member): (usize, &Status)| {
        Series::new(&member.name, Ink::Nth(at), evenings.iter().map(|members| exactly(members[at].blood.into())))
    };
    let series = evenings.first().copied().unwrap_or_default().iter().enumerate().map(line).collect();
    let y = Axis::new("Blood", Measure::Level(Unit::Blood));
    Chart::new(
        "blood",
        "Blood at the end of each day",
        caption,
        Plot::Lines { x: Along::Days, y, series, guides: vec![] },
    )
}

fn table(evenings: &[&[Status]]) -> Data {
    let rows = || (0..).zip(evenings).flat_map(|(day, members)| members.iter().map(move |member| (day, member)));
    Data::new("days")
        .integers("day", rows().map(|(day, _)| day))
        .text("member", rows().map(|(_, member)| &member.name))
        .flags("alive", rows().map(|(_, member)| member.alive))
        .integers("blood", rows().map(|(_, member)| member.blood.into()))
        .integers("max_blood", rows().map(|(_, member)| member.max_blood.into()))
        .integers("sdc", rows().map(|(_, member)| member.sdc.into()))
        .text("conditions", rows().map(|(_, member)| member.conditions.join(" ")))
}
