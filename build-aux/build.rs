//! Compiles what the binaries embed: catalogues and, for the window, resources and the schema.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let gui = env::var_os("CARGO_FEATURE_GUI").is_some();
    compile_catalogues(&out, gui);
    if gui {
        // The loader reads every relocation at launch, and they then stay in memory.
        println!("cargo::rustc-link-arg-bin=saper=-Wl,-z,pack-relative-relocs");
        compile_resources(&out);
        watch("po/toolkit/mk.po");
        run(Command::new("msgfmt")
            .args(["--check-format", "po/toolkit/mk.po", "-o"])
            .arg(out.join("toolkit-mk.mo")));
        watch("data/io.github.saper_game.Saper.gschema.xml");
        run(Command::new("glib-compile-schemas")
            .args(["--strict", "data", "--targetdir"])
            .arg(out));
    }
}

fn compile_catalogues(out: &Path, required: bool) {
    watch("po/LINGUAS");
    let has_msgfmt = Command::new("msgfmt").arg("--version").output().is_ok();
    let languages = fs::read_to_string("po/LINGUAS").expect("po/LINGUAS lists the languages");
    for language in languages.split_whitespace() {
        let source = format!("po/{language}.po");
        let compiled = out.join(format!("{language}.mo"));
        watch(&source);
        if has_msgfmt || required {
            run(Command::new("msgfmt").arg(source).arg("-o").arg(compiled));
        } else {
            println!("cargo::warning=msgfmt is missing, so {source} is left out");
            fs::write(compiled, []).expect("OUT_DIR is writable");
        }
    }
}

fn compile_resources(out: &Path) {
    const MANIFEST: &str = "data/resources.gresource.xml";
    watch(MANIFEST);
    let manifest = fs::read_to_string(MANIFEST).expect("the resource manifest is readable");
    let files =
        manifest.lines().filter_map(|line| line.strip_suffix("</file>")?.rsplit('>').next());
    let mut blueprints = Vec::new();
    for file in files {
        match file.strip_suffix(".ui") {
            Some(stem) => blueprints.push(format!("src/ui/{stem}.blp")),
            None => watch(&format!("data/{file}")),
        }
    }
    for file in &blueprints {
        watch(file);
    }
    let templates = out.join("ui");
    run(Command::new("blueprint-compiler")
        .arg("batch-compile")
        .arg(&templates)
        .arg("src/ui")
        .args(blueprints));
    run(Command::new("glib-compile-resources")
        .args([MANIFEST, "--sourcedir=data", "--sourcedir"])
        .arg(templates)
        .arg("--target")
        .arg(out.join("saper.gresource")));
}

fn watch(path: &str) {
    println!("cargo::rerun-if-changed={path}");
}

fn run(command: &mut Command) {
    let program = command.get_program().display().to_string();
    match command.status() {
        Ok(status) => assert!(status.success(), "{program} failed"),
        Err(error) => panic!("cannot run {program} ({error}); `build-aux/dev run` sets it up"),
    }
}
