from checkedplay.publish.book.layout import Book
from checkedplay.publish.commands.listing import list_claims

# What each source in book/bibliography.md claims. The book may judge more than these.
CLAIMS = {
    "civ": """
        v-simulates be-simulates vi-simulates v-overhead be-overhead vi-overhead bb3
        busy-beaver-definition configurations computer-states undecidable class-r finite-map
        tape-extension forests two-player busy-beaver-undecidable diplomatic-loop branching-factor
        be-removal
    """,
    "coguire": """
        prices bonuses net-worth buy-mixes overbuy eleventh-share trade placement reserve-amount
        v12-vs-predecessor v12-vs-controls reserve-effect founder-release founder-effect
        accepted-actions certified-buys
    """,
    "mutorere": """
        positions both-forms terminals jelliss eighty-six reachable a b c d e d-positions
        e-positions d-transitions e-transitions playouts origin
    """,
    "tigris": """
        leximin p1 p2 p3 p4 p4-exactly worked-example level-floor bag windfall-before
        windfall-after windfall-changed discipline-gain first-quarter efficiency raw-share
        marginal-point scarce-floor red-floor unique-floor scarce-given-unique scarce-at-35
        scarce-at-50 arrival-rule late-discipline rulebook-pages colour-hypothesis war-pays-four
    """,
}


def test_every_claim_of_every_source_has_one_verdict(root):
    wanted = {f"{topic}.{name}" for topic, names in CLAIMS.items() for name in names.split()}
    judged = [claim["id"] for claim in list_claims(Book(root))]
    assert wanted - set(judged) == set()
    assert len(judged) == len(set(judged))
