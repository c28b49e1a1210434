//! The hot loops, a fight and whole expeditions under criterion, each beside its plain counterpart.

mod common;
pub mod scalar;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn contests(criterion: &mut Criterion) {
    for contest in common::contests() {
        let mut group = criterion.benchmark_group(contest.name);
        group.throughput(Throughput::Elements(contest.work.1)).sample_size(10);
        for (side, job) in &contest.sides {
            group.bench_function(*side, |bencher| bencher.iter(job));
        }
        group.finish();
    }
}

criterion_group!(benches, contests);
criterion_main!(benches);
