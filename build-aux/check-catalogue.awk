# Names the entries of a PO file that are untranslated, fuzzy, or differ in their {placeholders}.

function lacks_any(text, model) {
    while (match(model, /\{[A-Za-z0-9_]*\}/)) {
        if (!index(text, substr(model, RSTART, RLENGTH))) return 1
        model = substr(model, RSTART + RLENGTH)
    }
    return 0
}

function end_entry(    model, name, problem) {
    # Every plural form needs the number: in Macedonian the first one also serves 21.
    model = field["msgid"] field["msgid_plural"]
    for (name in field) {
        if (name !~ /^msgstr/ || model == "") continue
        if (field[name] == "") problem = "untranslated"
        else if (fuzzy) problem = "fuzzy"
        else if (lacks_any(field[name], model) || lacks_any(model, field[name]))
            problem = "placeholders differ"
    }
    if (problem) print file ": " problem ": " field["msgid"]
    split("", field)
    fuzzy = 0
}

/^#,.*fuzzy/ { fuzzy = 1 }
/^msg/ { key = $1; sub(/^[^ ]+ /, "") }
/^"/ { field[key] = field[key] substr($0, 2, length($0) - 2) }
/^$/ { end_entry() }
END { end_entry() }
