#compdef tare
# SPDX-License-Identifier: GPL-3.0-or-later

# Sets subcommands, and the operands and option specs of the command $1.
_tare_describe() {
  : @COMMANDS@
}

_tare_sets() {
  local file=${(Q)${opt_args[--store]:-$store}} expl
  local -a sets
  sets=(${(f)"$($program list --format names ${file:+--store=${file/#\~/$HOME}} 2>/dev/null)"})
  _wanted sets expl 'stored set' compadd -a sets
}

_tare_sources() {
  if [[ $PREFIX == @* ]]; then
    _tare_sets
  else
    _files
  fi
}

_tare_revisions() {
  local expl
  _wanted revisions expl revision compadd - ${(f)"$(git for-each-ref --format='%(refname:short)' 2>/dev/null)"}
}

_tare() {
  local curcontext=$curcontext program=${${(Q)words[1]}/#\~/$HOME} state state_descr line store
  local -a subcommands operands specs
  local -A opt_args

  _tare_describe
  _arguments -C $specs '(-)1: :->first' '(-)*:: :->rest' && return
  store=$opt_args[--store]
  case $state in
  first)
    _describe -t commands command subcommands || _tare_sources
    ;;
  rest)
    curcontext=${curcontext%:*:*}:tare-$words[1]:
    _tare_describe $words[1]
    _arguments -S $specs $operands
    ;;
  esac
}

_tare "$@"
