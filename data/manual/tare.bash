# SPDX-License-Identifier: GPL-3.0-or-later
# bash completion for tare

# Sets commands, and the operands and options of the command $1. An option maps to its kind of value and its choices.
_tare_describe() {
  : @COMMANDS@
}

# Offers the lines of standard input. Unlike compgen -W, it never expands them.
_tare_offer() {
  local line
  while IFS= read -r line; do
    printf -v line %q "$line"
    [[ $line == "$cur"* ]] && COMPREPLY+=("$line")
  done
}

_tare_sets() {
  _tare_offer < <("${words[0]/#\~/$HOME}" list --format names ${store:+--store "${store/#\~/$HOME}"} 2>/dev/null)
}

_tare_value() {
  local kind choices
  read -r kind choices <<<"$1"
  case $kind in
  file) _filedir ;;
  folder) _filedir -d ;;
  program) mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
  revision) _tare_offer < <(git for-each-ref --format='%(refname:short)' 2>/dev/null) ;;
  choice) mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur") ;;
  list) mapfile -t COMPREPLY < <(compgen -P "${cur%"${cur##*,}"}" -W "$choices" -- "${cur##*,}") ;;
  esac
}

_tare() {
  local cur prev words cword split
  _init_completion -s -n @ || return

  local i command='' store='' end=0 operands='' commands=()
  local -A options=()
  for ((i = 1; i < cword && end == 0; i++)); do
    case ${words[i]} in
    --) end=$i ;;
    --store) store=${words[++i]} ;;
    --store=*) store=${words[i]#*=} ;;
    --config) ((++i)) ;;
    -*) ;;
    *) command=${command:-${words[i]}} ;;
    esac
  done
  _tare_describe "$command"

  if [[ $end != 0 && $operands == program ]]; then
    # COMP_WORDS is split at more characters than words is.
    for ((i = end; i < COMP_CWORD; i++)); do
      [[ ${COMP_WORDS[i]} == -- ]] && break
    done
    _command_offset $((i + 1))
  elif [[ $end == 0 && $prev == -* && ${options[$prev]:-flag} != flag ]]; then
    _tare_value "${options[$prev]}"
  elif [[ $split == true ]]; then
    return
  elif [[ $end == 0 && $cur == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "${!options[*]}" -- "$cur")
  elif [[ $operands == sets || ($operands == sources && $cur == @*) ]]; then
    _tare_sets
  elif [[ $operands == folder ]]; then
    _filedir -d
  elif [[ $operands == sources ]]; then
    [[ $command ]] || mapfile -t COMPREPLY < <(compgen -W "${commands[*]}" -- "$cur")
    ((${#COMPREPLY[@]} > 0)) || _filedir
  fi
}

complete -F _tare tare
