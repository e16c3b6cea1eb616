"""The Busy Beaver champions: tables only, as the book computes their scores for itself.

They are as listed in Shawn Ligocki's ``busy-beaver`` repository, but for the second five-state
champion, which is from Peter Krumins's repository of the same name.
"""

CHAMPIONS = {
    "BB(2)": "1RB1LB_1LA1RZ",
    "BB(3) steps": "1RB1RZ_1LB0RC_1LC1LA",
    "BB(3) ones": "1RB1RZ_0RC1RB_1LC1LA",
    "BB(3) textbook": "1RB1LC_1LA1RB_1LB1RZ",
    "BB(3) fastest": "1RB1LC_1RC1RZ_1LA0LB",
    "BB(2,3)": "1RB2LB1RZ_2LA2RB1LB",
    "BB(4)": "1RB1LB_1LA0LC_1RZ1LD_1RD0RA",
    "BB(2,4)": "1RB2LA1RA1RA_1LB1LA3RB1RZ",
    "BB(5) ones": "1LB1LA_1RC1RB_1LA1RD_1LA1RE_1RZ0RC",
    "BB(5)": "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA",
    "six states": "1LB1LA_1RC1RB_0RF1RD_1LA0RE_0LA1RC_1LE1LZ",
}
"""The last is no champion, but a machine of Marxen and Buntrock's that runs for a long time."""

GIANTS = {
    "3 states, 3 symbols": "1RB2LA1LC_0LA2RB1LB_1RZ1RA1RC",
    "2 states, 5 symbols": "1RB2LA1RA2LB2LA_0LA2RB3RB4RA1RZ",
    "6 states, 2 symbols": "1RB1LE_1RC1RF_1LD0RB_1RE0LC_1LA0RD_1RZ1RC",
}
"""Machines that have held the record for their size, and halt too late to be stepped through."""
