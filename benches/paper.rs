//! Prints the tables of docs/paper.md: `cargo bench --profile dev --bench paper`.

#[path = "../tests/support/mod.rs"]
mod support;

use pivotmark::Rule;
use pivotmark::rule::efficiency::Efficiency;
use pivotmark::scheme::Scheme;
use support::paper::{self, Comparison};

fn main() {
    println!("| Δ | `ars` | `log` | `opt` | `neg` | `neg`, P* | `opt` | `opt`, P* |");
    for delta in [0.01, 0.1, 0.3, 0.5] {
        let rates = |scheme, rule| Efficiency::new(&scheme, rule, delta, delta).unwrap().rates();
        let gumbel =
            [Rule::Ars, Rule::Log, Rule::Opt].map(|rule| format!("{:.6}", rates(Scheme::GUMBEL, rule).rate));
        let inverse = [Rule::Neg, Rule::Opt].map(|rule| rates(Scheme::INVERSE, rule));
        let inverse = inverse.map(|rates| format!("{:.4} | {:.4}", rates.rate, rates.worst_rate));
        println!("| {delta} | {} | {} |", gumbel.join(" | "), inverse.join(" | "));
    }
    for scheme in ["gumbel", "inverse"] {
        print_table(&format!("simulation, {scheme}"), paper::simulation(scheme, 50_000));
        for model in ["opt-1.3b", "sheared-llama-2.7b"] {
            print_table(
                &format!("{model}, {scheme}"),
                paper::on_texts(model, scheme, &["ars", "log", "neg", "opt delta=0.1"]),
            );
        }
    }
}

fn print_table(title: &str, comparisons: Vec<Comparison>) {
    let cells = |cell: &dyn Fn(usize) -> String| {
        (0..comparisons[0].lengths.len()).map(cell).collect::<Vec<_>>().join(" | ")
    };
    println!("\n| {title} | {} |", cells(&|at| comparisons[0].lengths[at].to_string()));
    for Comparison { rule, ours, published, .. } in &comparisons {
        println!(
            "| `{}` | {} |",
            rule.replace(" delta=", " "),
            cells(&|at| format!("{:.3} / {:.3}", ours[at], published[at]))
        );
    }
    let type_one = || comparisons.iter().flat_map(|comparison| comparison.type_one.iter().copied());
    if let (Some(least), Some(most)) = (type_one().reduce(f64::min), type_one().reduce(f64::max)) {
        println!("Type I error: {least:.4} to {most:.4}");
    }
}
