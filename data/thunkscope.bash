# SPDX-License-Identifier: BSD-3-Clause
# shellcheck shell=bash

_thunkscope() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
  local data='--from --to --clock --group --bands --filter --exclude --sort --alone --help'
  local figure='-o --output --mode --size --title --note --select --no-findings --gauges --theme
    --flame --report'

  # Bash splits --mode=lines at the sign.
  if [[ $word == = ]]; then
    word=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  case $previous in
  --clock) words='mutator elapsed' ;;
  --group) words='auto none cost-centre name module namespace package type kind source' ;;
  --sort) words='size growth variation name' ;;
  --mode) words='stacked share lines' ;;
  --theme) words='light dark' ;;
  --flame) words='time alloc live live-mean' ;;
  --from | --to | --bands | --filter | --exclude | --size | --title | --note | --select | \
    --max-peak | --max-residency | --tolerance)
    compopt +o default
    ;;
  *)
    case $COMP_CWORD:${COMP_WORDS[1]}:$word in
    1:*:-*) words='--alone --version --help' ;;
    1:*) words='summary export compare check explain' ;;
    *:summary:-*) words="--json $data" ;;
    *:export:-*) words="$data $figure" ;;
    *:compare:-*) words="--json --window --own-scales --overlay --relative-time $data $figure" ;;
    *:check:-*) words='--max-peak --max-residency --no-growth --baseline --tolerance --alone --help' ;;
    esac
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")

  # The first word is a command or a file.
  if [[ $COMP_CWORD == 1 && $word != -* && ${#COMPREPLY[@]} -gt 0 ]]; then
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    compopt -o filenames
  fi
}

complete -o default -F _thunkscope thunkscope
