"""Finds GTK's warnings and the sanitizers' reports in what a program printed."""

import re

COMPLAINT = re.compile(r"WARNING|CRITICAL|ERROR|runtime error|Sanitizer")
LEAK_HEADINGS = re.compile(r".*(LeakSanitizer: detected memory leaks|byte\(s\) leaked in).*")
LEAK = re.compile(r"^Direct leak of .*?\n\n", re.MULTILINE | re.DOTALL)
OWN_FRAME = re.compile(r"(?<!/)\.\./(src|ui)/(?!shell/main\.c)")

# Seen on a busy machine, in runs that open GTK 4.8's file dialog.
FILE_DIALOG = re.compile(r".*Trying to snapshot GtkButton .* without a current allocation")

# The GL driver's own, after it was unloaded.
KNOWN_LEAK = re.compile(r"#1 .*<unknown module>")

# A table of quarks that GLib outgrew. Its stack is too short to tell it from any other leak.
STRICT_ALLOWANCE = 16384


def check(log: str, strict: bool = False) -> None:
    """Fails on any complaint, on a leak whose stack names our source and, if `strict`, on others.

    GTK's file dialog, recent files and accessibility all leak a little, and without frame pointers
    their stacks are as short as some of ours. Only a run that avoids all three can be strict.
    """
    leaks = [leak for leak in LEAK.findall(log) if not KNOWN_LEAK.search(leak)]
    lost = sum(int(leak.split()[3]) for leak in leaks)
    is_too_much = strict and lost > STRICT_ALLOWANCE
    own = [leak for leak in leaks if is_too_much or OWN_FRAME.search(leak)]
    assert not own, "steerlab leaked:\n" + "".join(own)
    assert not COMPLAINT.search(LEAK_HEADINGS.sub("", log)), f"steerlab complained:\n{log}"
