// The manual page, in roff.
#include "command.h"

#include <stdio.h>

static void print_roff(const char *text) {
    if (*text == '.') fputs("\\&", stdout);
    for (; *text; text++) switch (*text) {
        case '-': fputs("\\-", stdout); break;
        case '\\': fputs("\\e", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        default: putchar(*text);
        }
}

static void print_block(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_roff(text);
    fputs(after, stdout);
}

static void print_entry(const wg_option *option) {
    print_block(".TP\n\\fB\\-\\-", option->name, "\\fR");
    if (option->value) print_block(" \\fI", option->value, option->repeats ? "\\fR ..." : "\\fR");
    print_block("\n", option->help, "\n");
}

static void print_command(const command *which) {
    fputs(".SS ", stdout);
    print_usage(which);
    print_block("", which->description, "\n");
    option_list list = command_options(which);
    for (size_t i = 0; i < list.count && section_of(list.items[i]) < 0; i++)
        print_entry(list.items[i]);
    print_block(".PP\nExample:\n.IP\n", which->example, "\n");
}

// Each shared option once, with the commands that take it.
static void print_section(size_t section) {
    print_block(".SS ", section_title(section), "\n");
    if (section_note(section)) print_block("", section_note(section), "\n");
    option_list printed = {0};
    for (const command *const *each = commands; *each; each++) {
        option_list list = command_options(*each);
        for (size_t i = 0; i < list.count; i++) {
            const wg_option *option = list.items[i];
            if (section_of(option) != (int)section || find_option(&printed, option->name)) continue;
            printed.items[printed.count++] = option;
            print_entry(option);
            const char *separator = "(";
            for (const command *const *taker = each; *taker; taker++) {
                option_list theirs = command_options(*taker);
                if (!find_option(&theirs, option->name)) continue;
                printf("%s%s", separator, (*taker)->name);
                separator = ", ";
            }
            puts(")");
        }
    }
}

void print_manual(void) {
    printf(".TH WAYGRID 1 \"\" \"waygrid %s\" \"User Commands\"\n.nh\n.ad l\n", wg_version());
    print_block(".SH NAME\nwaygrid \\- ", program_summary, "\n");
    puts(".SH SYNOPSIS\n.B waygrid\n.I COMMAND MAP\n.RI [ OPTION ]...\n.br\n"
         ".B waygrid \\-\\-version\n.br\n.B waygrid \\-\\-generate\nman|bash|zsh|fish");
    print_block(".SH DESCRIPTION\n", program_description, "\n");
    puts(".SH COMMANDS");
    for (const command *const *each = commands; *each; each++) print_command(*each);
    puts(".SH SHARED OPTIONS\nAn option marked ... may be repeated. "
         "The commands that take each are in brackets.");
    for (size_t section = 0; section_title(section); section++) print_section(section);
    print_block(".SH EXIT STATUS\n", exit_statuses, "\n");
    puts(".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nWhen set, maps on a terminal have no colours.");
}
