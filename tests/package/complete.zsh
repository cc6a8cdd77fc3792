# zsh -f complete.zsh FOLDER LINE
# Types LINE and a tab into a zsh that has FOLDER in its fpath, and prints the words that it is offered.

zmodload zsh/zpty
offers=$PWD/zsh-offers
: >$offers

zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'compadd() { local -a found; [[ " $* " == *" -"[OAD]" "* ]] || builtin compadd -O found "$@"; print -rl -- $found >>'${(q)offers}'; builtin compadd "$@" }'
zpty -w shell 'finish() { print -r -- FINI""SHED }; comppostfuncs=(finish)'
zpty -wn shell "$2"$'\t'
zpty -r shell unused '*FINISHED*'
zpty -d shell

grep . $offers
