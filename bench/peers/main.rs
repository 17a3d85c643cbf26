//! Vaporetto and Vibrato publish their libraries as crates, but not their commands. These stand in for those.
//! Both analysers read standard input and write MeCab's lines, or with `--no-tags` words between spaces.
use std::error::Error;
use std::fs::{read_to_string, File};
use std::io::{stdin, stdout, BufRead, BufReader, BufWriter, Write};
use vaporetto::{Model, Predictor, Sentence, SolverType, Trainer};
use vibrato::{Dictionary, SystemDictionaryBuilder, Tokenizer};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn sentences_of(path: &str) -> Outcome<Vec<Sentence<'static, 'static>>> {
    let text = read_to_string(path)?;
    Ok(text.lines().map(Sentence::from_tokenized).collect::<Result<_, _>>()?)
}

/// The settings are the defaults of Vaporetto's `train`, with the solver that its README uses.
fn train_vaporetto(gold: &str, dictionary: &str, model: &str) -> Outcome {
    let (gold, dictionary) = (sentences_of(gold)?, sentences_of(dictionary)?);
    let words = dictionary.iter().map(|word| word.as_raw_text().to_string()).collect();
    let mut trainer = Trainer::new(3, 3, 3, 3, words, 4, &dictionary)?;
    for sentence in &gold {
        trainer.add_example(sentence);
    }
    let trained = trainer.train(0.01, 1.0, SolverType::L1RegularizedL2LossSVC)?;
    Ok(trained.write(BufWriter::new(File::create(model)?))?)
}

fn run_vaporetto(model: &str, with_tags: bool) -> Outcome {
    let predictor = Predictor::new(Model::read(BufReader::new(File::open(model)?))?, with_tags)?;
    let mut out = BufWriter::new(stdout().lock());
    let mut sentence = Sentence::default();
    let mut words = String::new();
    for line in stdin().lock().lines() {
        if sentence.update_raw(line?).is_ok() {
            predictor.predict(&mut sentence);
            if with_tags {
                sentence.fill_tags();
                for token in sentence.iter_tokens() {
                    let row = token.tags().first().and_then(|tag| tag.as_deref());
                    write_word(&mut out, token.surface(), row.unwrap_or("*"))?;
                }
            } else {
                sentence.write_tokenized_text(&mut words);
                out.write_all(words.as_bytes())?;
            }
        }
        out.write_all(if with_tags { b"EOS\n" } else { b"\n" })?;
    }
    Ok(out.flush()?)
}

fn compile_vibrato(entries: &str, folder: &str, model: &str) -> Outcome {
    let open = |name: &str| File::open(format!("{folder}/{name}.def"));
    let dictionary =
        SystemDictionaryBuilder::from_readers(File::open(entries)?, open("matrix")?, open("char")?, open("unk")?)?;
    dictionary.write(BufWriter::new(File::create(model)?))?;
    Ok(())
}

/// With these two options Vibrato cuts as MeCab does.
fn run_vibrato(model: &str) -> Outcome {
    let dictionary = Dictionary::read(BufReader::new(File::open(model)?))?;
    let tokenizer = Tokenizer::new(dictionary).ignore_space(true)?.max_grouping_len(24);
    let mut worker = tokenizer.new_worker();
    let mut out = BufWriter::new(stdout().lock());
    for line in stdin().lock().lines() {
        worker.reset_sentence(line?);
        worker.tokenize();
        for token in worker.token_iter() {
            write_word(&mut out, token.surface(), token.feature())?;
        }
        out.write_all(b"EOS\n")?;
    }
    Ok(out.flush()?)
}

fn write_word(out: &mut impl Write, surface: &str, row: &str) -> Outcome {
    for part in [surface, "\t", row, "\n"] {
        out.write_all(part.as_bytes())?;
    }
    Ok(())
}

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["train-vaporetto", gold, dictionary, model] => train_vaporetto(gold, dictionary, model),
        ["vaporetto", model] => run_vaporetto(model, true),
        ["vaporetto", model, "--no-tags"] => run_vaporetto(model, false),
        ["compile-vibrato", entries, folder, model] => compile_vibrato(entries, folder, model),
        ["vibrato", model] => run_vibrato(model),
        _ => Err("See the commands in main.rs.".into()),
    }
}
