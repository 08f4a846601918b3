use serde_json::{Value, json};

use crate::support::*;

fn bucket_total(distribution: &Value) -> u64 {
    distribution["buckets"].as_array().unwrap().iter().map(|bucket| bucket[1].as_u64().unwrap()).sum()
}

#[test]
fn the_reports_hold_one_sample_a_puzzle() {
    let here = Scratch::new();
    here.write("<i>&.txt", std::fs::read(repository("datasets/typical.txt")).unwrap());
    let costs = here
        .run("solve <i>&.txt --fields cost_ns --report r.json --report r.hgrm --report r.html")
        .exits(0)
        .out;
    let costs: Vec<u64> = costs.lines().map(|cost| cost.parse().unwrap()).collect();
    let report = here.json("r.json");
    for key in ["version", "shard", "wall_ns", "puzzles_per_second", "threads", "solver", "simd"] {
        assert!(report.get(key).is_some(), "{key}");
    }
    assert_eq!(
        [&report["schema"], &report["kind"], &report["status"]["unique"]],
        [&json!(1), &json!("solve"), &json!(2000)]
    );
    assert_eq!([bucket_total(&report["latency_ns"]), bucket_total(&report["cost_ns"])], [2000; 2]);
    assert_eq!(report["cost_ns"]["total"], costs.iter().sum::<u64>());
    let costliest = costs[report["slowest"][0]["line"].as_u64().unwrap() as usize - 1];
    assert_eq!((Some(&costliest), &report["cost_ns"]["max"]), (costs.iter().max(), &json!(costliest)));

    let hgrm = here.read("r.hgrm");
    assert!(hgrm.starts_with("       Value   Percentile   TotalCount 1/(1-Percentile)\n\n"));
    assert!(
        hgrm.contains(" 1.0000000000         2000\n#[Mean    = ")
            && hgrm.contains("Total count    =         2000]")
    );
    let page = here.read("r.html");
    assert!(page.contains("&lt;i&gt;&amp;.txt:") && !page.contains("<i>") && !page.contains("http"));
}

#[test]
fn one_at_a_time_cost_is_some_of_the_latency() {
    let here = Scratch::new();
    for solver in ["backtrack", "single"] {
        here.copy("datasets/easy.txt")
            .run(&format!("solve easy.txt --solver {solver} --report r.json"))
            .exits(0);
        let [cost, latency] =
            ["cost_ns", "latency_ns"].map(|key| here.json("r.json")[key]["total"].as_u64().unwrap());
        assert!(0 < cost && cost <= latency);
    }
}

#[test]
fn shards_merge_exactly_and_gaps_are_named() {
    let here = Scratch::new();
    here.copy("datasets/typical.txt");
    let shards = [0, 1, 2].map(|index| {
        here.run(&format!("solve typical.txt --shard {index}/3 --report {index}.json")).exits(0);
        here.json(&format!("{index}.json"))
    });
    assert!(here.run("report 2.json 0.json 1.json --report all.json").exits(0).out.contains("2,000 unique"));
    let merged = here.json("all.json");
    assert_eq!(
        merged["wall_ns"],
        shards.iter().map(|shard| shard["wall_ns"].as_u64().unwrap()).max().unwrap()
    );
    let count_at = |report: &Value, edge: &Value| -> u64 {
        let buckets = report["cost_ns"]["buckets"].as_array().unwrap().iter();
        buckets.filter(|bucket| bucket[0] == *edge).map(|bucket| bucket[1].as_u64().unwrap()).sum()
    };
    for bucket in merged["cost_ns"]["buckets"].as_array().unwrap() {
        assert_eq!(bucket[1], shards.iter().map(|shard| count_at(shard, &bucket[0])).sum::<u64>());
    }
    assert_eq!(bucket_total(&merged["cost_ns"]), 2000);

    here.run("report 0.json 2.json 2.json")
        .exits(1)
        .says("shard 1/3 is missing")
        .says("shard 2/3 is doubled");
    here.run("count typical.txt --report count.json").exits(0);
    let both = here.run("report 0.json count.json").exits(1).out;
    assert!(both.contains("\nsolve ") && both.contains("\ncount "), "{both}");
    here.run("report typical.txt").refuses("not a sudoku-batch report");
    here.write("new.json", "{\"schema\": 2}").run("report new.json").refuses("upgrade");
}

#[test]
fn a_shard_that_jumps_to_its_part_still_shows_only_true_lines() {
    let here = Scratch::new();
    let puzzles = here.copy("datasets/typical.txt").read("typical.txt");
    let row = |(row, puzzle): (usize, &str)| {
        format!("{row},{}\r\n{}", &puzzle[usize::from(row % 300 == 7)..], ["", "# note\n"][row % 2])
    };
    here.write("a", format!("id,puzzle\n{}", puzzles.lines().enumerate().map(row).collect::<String>()));
    let job = "solve a typical.txt --fields file,line,puzzle -q";
    let mut joined = (String::new(), String::new());
    for shard in 0..5 {
        let ran = here.run(&format!("{job} --shard {shard}/5 --report {shard}.json"));
        joined = (joined.0 + &ran.out, joined.1 + &ran.err);
    }
    let whole = here.run(job).exits(1);
    assert_eq!(joined, (whole.out.clone(), whole.err));

    let rows: Vec<&str> = whole.out.lines().collect();
    let last = &here.json("4.json")["slowest"][0];
    assert!(last["line"].is_null() && last["in_shard"]["line"].is_u64());
    // Each shard's puzzles in turn are made the costliest, through a report that was merged before.
    for shard in 0..5 {
        let mut report = here.json(&format!("{shard}.json"));
        report["slowest"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|puzzle| puzzle["cost_ns"] = json!(1u64 << (50 + shard)));
        here.write(&format!("{shard}.json"), report.to_string())
            .run("report 4.json 2.json --report some.json")
            .exits(1);
        here.run("report some.json 1.json 0.json 3.json --report all.json").exits(0);
        for puzzle in here.json("all.json")["slowest"].as_array().unwrap() {
            let shown =
                format!("{} {} {}", puzzle["file"], puzzle["line"], puzzle["puzzle"]).replace('"', "");
            assert_eq!(shown, rows[puzzle["index"].as_u64().unwrap() as usize]);
        }
    }
}

#[test]
fn reports_that_do_not_belong_together_are_named() {
    let here = Scratch::new();
    let typical = here.copy("datasets/typical.txt").copy("datasets/easy.txt").read("typical.txt");
    here.write("moved.txt", typical);
    for (name, shard) in [("typical", 0), ("moved", 1), ("easy", 1)] {
        here.run(&format!("solve {name}.txt --shard {shard}/2 --report {name}.json")).exits(0);
    }
    here.run("report typical.json moved.json").exits(0);
    here.run("report typical.json easy.json")
        .exits(1)
        .says("typical.json and easy.json are shards of different inputs");
    here.run("solve easy.txt --report whole.json").exits(0);
    let ran = here.write("copy.json", here.read("whole.json")).run("report whole.json copy.json").exits(1);
    assert!(ran.says("are the same report").out.contains("2,000 unique"));
}

#[test]
fn reports_of_the_first_schema_still_open() {
    let here = Scratch::new();
    let shown = here
        .copy("tests/stored/solve-schema-1.json")
        .run("report solve-schema-1.json --report r.html")
        .exits(0)
        .out;
    assert!(shown.contains("15 (2 unique, 5 multiple, 8 unsolvable)"));
    assert!(
        here.copy("tests/stored/bench-schema-1.json")
            .run("report bench-schema-1.json")
            .exits(0)
            .out
            .contains("easy.txt")
    );
}

#[test]
fn runs_of_different_solvers_stand_side_by_side() {
    let here = Scratch::new();
    here.copy("datasets/easy.txt").write("one.txt", PUZZLE);
    here.run("solve easy.txt --report lanes.json").exits(0);
    here.run("solve easy.txt --solver single --report single.json").exits(0);
    here.run("solve one.txt --solver single --report more.json").exits(0);
    let shown = here.run("report lanes.json single.json --report both.json --report both.html").exits(0).out;
    assert_eq!(shown.matches("2,000 (2,000 unique)").count(), 2, "{shown}");
    assert_eq!(here.read("both.html").matches("Histogram of latency").count(), 2);
    here.run("report both.json").exits(0).prints(&shown);
    here.run("report both.json more.json --report all.json").exits(0);
    let all = here.json("all.json");
    assert_eq!([&all["puzzles"], &all["beside"][0]["puzzles"]], [2000, 2001]);
    here.run("report both.json --report both.hgrm").refuses("one histogram");
}
