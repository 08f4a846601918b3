//! A command that the runtime has never heard of, with several outputs.

use std::io::Cursor;

use super::*;
use crate::output::{Field, Sink};
use crate::solver::Solver;
use crate::support::error::Result;
use crate::support::simd::Simd;
use crate::table::format::Format;
use crate::testing::minimal_puzzles;
use crate::tools::Toolbox;

/// With a router, it deals its rows to two outputs in turn, and drops each third.
#[derive(Debug)]
struct Deal {
    has_router: bool,
}

struct Dealer(u64);

impl Router for Dealer {
    fn route(&mut self, key: &[u8]) -> Result<Route> {
        assert_eq!(key, self.0.to_string().as_bytes());
        self.0 += 1;
        Ok([Route::Drop, Route::Write(0), Route::Write(1)][self.0 as usize % 3])
    }
}

impl Command for Deal {
    fn spec(&self) -> Spec {
        Spec::named("deal")
    }

    fn default_fields(&self, _: Format) -> &'static [Field] {
        &[Field::Index]
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        for_fields
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut rows = (0..chunk.len()).map(|record| chunk.row(record));
        rows.try_for_each(|row| out.keyed_row(row.index.to_string().as_bytes(), &row))
    }

    fn router(&self, _: &mut dyn SideInputs) -> Result<Option<Box<dyn Router>>> {
        Ok(self.has_router.then(|| Box::new(Dealer(0)) as _))
    }
}

#[test]
fn each_output_gets_its_own_rows_in_its_own_format() {
    let text: String = minimal_puzzles(100, 1).iter().map(|puzzle| format!("{puzzle}\n")).collect();
    let mut engine = Engine::new(Some(3), Solver::Lanes, Simd::Auto).unwrap();
    engine.chunk_bytes = Some(300);
    let csv = Request {
        format: Some(Format::Csv),
        fields: vec![Field::Index.into(), Field::Status.into()],
        ..Request::default()
    };
    for (has_router, step) in [(true, 3), (false, 1)] {
        let line = Request::default();
        let mut first = Vec::new();
        let mut second = Vec::new();
        let outputs = vec![
            Output { request: &line, sink: Sink::stream(&mut first) },
            Output { request: &csv, sink: Sink::stream(&mut second) },
        ];
        let input = InputSpec::Reader { name: "in".into(), reader: Box::new(Cursor::new(text.clone())) };
        let run = Run { engine: &engine, shard: None, outputs, observer: &mut () };
        let outcome = run.read(&Deal { has_router }, Inputs { records: vec![input], ..Inputs::default() });
        assert_eq!(outcome.into_result().unwrap().kind, "deal");
        let rows = |first: usize, end: &str| {
            (first..100).step_by(step).map(|index| format!("{index}{end}")).collect::<String>()
        };
        assert_eq!(String::from_utf8(first).unwrap(), rows(0, "\n"));
        assert_eq!(
            String::from_utf8(second).unwrap(),
            "index,status\n".to_owned() + &rows(has_router.into(), ",unique\n")
        );
    }
}
