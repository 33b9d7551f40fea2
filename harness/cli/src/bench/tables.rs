//! A measurement as tables, for a terminal or in Markdown.

use gullin_runner::Measurement;

const MOST_SCRIPTS: usize = 5;

/// The first row is the heading.
type Table = Vec<Vec<String>>;

pub(super) fn plain(name: &str, now: &Measurement, earlier: Option<&Measurement>) -> String {
    let text = |table: Table| {
        let width =
            |column: usize| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let cell = |(column, text): (usize, &String)| match column {
            0 => format!("{text:<0$}", width(0)),
            _ => format!("  {text:>0$}", width(column)),
        };
        table
            .iter()
            .map(|row| {
                format!("\n{}", row.iter().enumerate().map(cell).collect::<String>().trim_end())
            })
            .collect::<String>()
    };
    tables(now, earlier)
        .map(text)
        .fold(format!("{name}: {}", conditions(now)), |all, table| all + "\n" + &table)
}

pub(super) fn markdown(name: &str, now: &Measurement, earlier: Option<&Measurement>) -> String {
    let text = |mut table: Table| {
        table.insert(
            1,
            (0..table[0].len())
                .map(|column| if column == 0 { "---" } else { "---:" }.to_owned())
                .collect(),
        );
        table.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect::<String>() + "\n"
    };
    format!(
        "### `{name}`\n\n{}\n\n{}",
        conditions(now),
        tables(now, earlier).map(text).collect::<String>()
    )
}

fn conditions(now: &Measurement) -> String {
    format!(
        "{}, {}",
        now.extent(),
        now.adapter
            .as_ref()
            .map_or("not rendered".to_owned(), |adapter| format!("rendered by {adapter}"))
    )
}

fn tables(now: &Measurement, earlier: Option<&Measurement>) -> impl Iterator<Item = Table> {
    let row = |own: &[&str], beside: [String; 2]| {
        own.iter()
            .map(|cell| (*cell).to_owned())
            .chain(beside.into_iter().filter(|_| earlier.is_some()))
            .collect()
    };
    let (time, heading) = (
        |ms: f64| format!("{ms:.3} ms"),
        |own: &[&str]| vec![row(own, ["before", "change"].map(str::to_owned))],
    );
    let ratio = |before: Option<f64>, ms: f64| {
        before.map(|before| [time(before), format!("{:.2}x", ms / before)]).unwrap_or_default()
    };
    let mut phases = heading(&["phase", "99th percentile", "median"]);
    for ((phase, median), (_, p99)) in now.median.each().zip(now.p99.each()) {
        let before = earlier
            .and_then(|earlier| earlier.median.each().find(|entry| entry.0 == phase))
            .map(|entry| entry.1);
        phases.push(row(&[phase, &time(p99), &time(median)], ratio(before, median)));
    }
    let mut counters = heading(&["counter", "most in a frame"]);
    for (counter, &most) in &now.counters {
        let before = earlier.and_then(|earlier| earlier.counters.get(counter)).map(|&before| {
            [before.to_string(), format!("{:+}", i128::from(most) - i128::from(before))]
        });
        counters.push(row(&[&counter.to_string(), &most.to_string()], before.unwrap_or_default()));
    }
    let mut scripts = heading(&["script", "calls a frame", "time a frame"]);
    for script in now.scripts.iter().take(MOST_SCRIPTS) {
        let before = earlier
            .and_then(|earlier| earlier.scripts.iter().find(|old| old.name == script.name))
            .map(|old| old.ms);
        scripts.push(row(
            &[&script.name, &format!("{:.1}", script.calls), &time(script.ms)],
            ratio(before, script.ms),
        ));
    }
    [phases, counters, scripts].into_iter().filter(|table| table.len() > 1)
}
