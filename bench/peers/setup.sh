#!/bin/sh
# sh bench/peers/setup.sh FOLDER builds the analysers that `npm run bench -- CORPORA peers FOLDER` compares.
# It needs Python, Cargo and a C++ compiler.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"

cargo build --release --locked --manifest-path "$here/Cargo.toml" --target-dir target

python3 -m venv venv
venv/bin/pip install -r "$here/requirements.txt"

# Only Jagger's source package has its trainer and its command.
venv/bin/pip download --no-deps --no-binary jagger jagger==0.1.20
tar -xzf jagger-0.1.20.tar.gz
jagger() { c++ -O2 -w -Ijagger-0.1.20/jagger -DJAGGER_USE_MMAP_IO "jagger-0.1.20/$1" -o "$2"; }
jagger train/train_jagger.cc train_jagger
jagger cpp_cli/jagger-app.cc jagger
