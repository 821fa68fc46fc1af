# Sourced by the other scripts, which set $root first. Makes .venv match the pins, and puts it first on PATH.
# usage: use_venv requirements.txt, or use_venv requirements-dev.txt
use_venv() {
    venv=$root/.venv pins=$1
    # Modules are compiled as they are first imported. Some images forbid keeping that, which slows every start.
    unset PYTHONDONTWRITEBYTECODE
    if ! "$venv/bin/python" -c '' 2>/dev/null; then
        make_venv
    fi
    # The checkout's place is part of the stamp, because the project is installed as a link to it.
    wanted="$root $(cat "$root/$pins" "$root/pyproject.toml" | cksum)"
    if [ "$(cat "$venv/$pins.stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing $pins into .venv" >&2
        set -- --requirement "$root/$pins" --editable "$root"
        # uv is much quicker, but does not read pip's configuration, which may be the only way to a registry.
        install_with_uv "$@" >&2 || install_with_pip "$@" >&2
        echo "$wanted" >"$venv/$pins.stamp"
    fi
    PATH=$venv/bin:$PATH
}

install_with_pip() {
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile "$@"
}

# Only where the pins hold uv anyway.
install_with_uv() {
    uv=$(grep '^uv==' "$root/$pins") && install_with_pip "$uv" &&
        "$venv/bin/uv" pip install --quiet --python "$venv/bin/python" "$@"
}

make_venv() {
    for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv --clear "$venv" >&2 && return
            # Half a venv would be taken for a whole one next time.
            rm -rf "$venv"
            exit 1
        fi
    done
    echo "Fleet Voyage needs Python 3.11 or newer. Install it, or name it in PYTHON." >&2
    exit 1
}
