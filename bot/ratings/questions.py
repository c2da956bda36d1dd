"""What `/rate` asks, and the answers that each question takes."""

COMPARISON = "better"
ANSWERS = {
    COMPARISON: ("a", "b", "tie", "bad"),
    "heard": ("yes", "no"),
    "related": ("1", "2", "3", "4", "5"),
    "mark": ("0", "1", "2", "3", "4"),
}
# Moreno-Jiménez, Torres-Moreno and Wedemann's readers; cRhyme's judges, as counts of each mark.
PUBLISHED = {"heard": "61%", "mark": "29 · 24 · 26 · 77 · 55"}
