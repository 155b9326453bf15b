# shellcheck shell=bash
# Programs from conda-forge, installed once and kept outside the checkout.

# Prints the folder of the environment NAME, made from PACKAGE... unless it is there: conda_environment NAME PACKAGE...
conda_environment() {
  local prefix="${XDG_CACHE_HOME:-$HOME/.cache}/illustrator-mcp-ci/$1"
  shift
  if [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "Installing $* needs micromamba: https://mamba.readthedocs.io" >&2
      return 1
    fi
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 || return 1
    echo "$*" >"$prefix/.packages"
  fi
  echo "$prefix"
}
