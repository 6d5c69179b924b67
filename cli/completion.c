// Completion scripts for bash, zsh and fish.
#include "command.h"

#include <stdio.h>
#include <string.h>

#define GENERATED_KINDS "man bash zsh fish"

static bool takes_file(const wg_option *option) {
    return option->value && strncmp(option->value, "FILE", 4) == 0;
}

static void print_choices(const wg_option *option) {
    for (const char *at = option->value; at && *at; at++) putchar(*at == '|' ? ' ' : *at);
}

// For the inside of single quotes; `special` characters get a backslash.
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (strchr(special, *text)) putchar('\\');
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*text);
    }
}

static void print_bash_command(const command *which) {
    option_list list = command_options(which);
    printf("    %s)\n        case $previous in\n", which->name);
    for (size_t i = 0; i < list.count; i++) {
        const wg_option *option = list.items[i];
        if (!option->value || takes_file(option)) continue;
        printf("        --%s) words='", option->name);
        if (option->kind == WG_OPTION_WORD) print_choices(option);
        puts("' ;;");
    }
    fputs("        *) [[ $current == -* ]] || return 0\n            words='", stdout);
    for (size_t i = 0; i < list.count; i++) printf("%s--%s", i ? " " : "", list.items[i]->name);
    puts("' ;;\n        esac ;;");
}

void print_bash_completion(void) {
    puts("_waygrid() {\n"
         "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    local command='' words=''\n"
         "    COMPREPLY=()\n"
         "    ((COMP_CWORD > 1)) && command=${COMP_WORDS[1]}\n"
         "    case $command in");
    for (const command *const *each = commands; *each; each++) print_bash_command(*each);
    fputs("    --generate) words='" GENERATED_KINDS "' ;;\n    *) words='", stdout);
    for (const command *const *each = commands; *each; each++) printf("%s ", (*each)->name);
    puts("--help --version --generate' ;;\n"
         "    esac\n"
         "    compopt +o default 2>/dev/null\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
         "}\n"
         "complete -o default -F _waygrid waygrid");
}

static void print_zsh_option(const wg_option *option) {
    printf(" \\\n        '%s--%s%s[", option->repeats ? "*" : "", option->name,
           option->value ? "=" : "");
    print_quoted(option->help, "[]\\");
    putchar(']');
    if (option->value) printf(":%s:", option->value);
    if (takes_file(option)) fputs("_files", stdout);
    if (option->kind == WG_OPTION_WORD) {
        putchar('(');
        print_choices(option);
        putchar(')');
    }
    putchar('\'');
}

void print_zsh_completion(void) {
    puts("#compdef waygrid\nif ((CURRENT == 2)); then\n    local -a choices=(");
    for (const command *const *each = commands; *each; each++) {
        printf("        '%s:", (*each)->name);
        print_quoted((*each)->summary, "");
        puts("'");
    }
    puts("        --help --version --generate)\n    _describe command choices\n    return\nfi\n"
         "shift words\n((CURRENT--))\ncase $words[1] in\n"
         "--generate) compadd " GENERATED_KINDS " ;;");
    for (const command *const *each = commands; *each; each++) {
        printf("%s)\n    _arguments", (*each)->name);
        for (size_t i = 0; i < MAX_OPERANDS && (*each)->operands[i]; i++)
            printf(" ':%s:_files'", (*each)->operands[i]);
        option_list list = command_options(*each);
        for (size_t i = 0; i < list.count; i++) print_zsh_option(list.items[i]);
        puts(" ;;");
    }
    puts("esac");
}

static void print_fish_description(const char *text) {
    fputs(" -d '", stdout);
    print_quoted(text, "\\");
    puts("'");
}

void print_fish_completion(void) {
    static const char first_word[] = "complete -c waygrid -n __fish_use_subcommand";
    printf("%s -l help\n%s -l version\n%s -l generate -x -a '" GENERATED_KINDS "'\n", first_word,
           first_word, first_word);
    for (const command *const *each = commands; *each; each++) {
        printf("%s -f -a %s", first_word, (*each)->name);
        print_fish_description((*each)->summary);
        option_list list = command_options(*each);
        for (size_t i = 0; i < list.count; i++) {
            const wg_option *option = list.items[i];
            printf("complete -c waygrid -n '__fish_seen_subcommand_from %s' -l %s", (*each)->name,
                   option->name);
            if (option->value) fputs(takes_file(option) ? " -r" : " -x", stdout);
            if (option->kind == WG_OPTION_WORD) {
                fputs(" -a '", stdout);
                print_choices(option);
                putchar('\'');
            }
            print_fish_description(option->help);
        }
    }
}
