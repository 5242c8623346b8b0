"""The two ways in which a step can fail its check."""


class FalseStep(ValueError):
    """Raised for a step that is wrong: there are numbers for which it fails.

    Parameters
    ----------
    *message : object
        The error message.
    witness : str, optional
        The counter-example in words, which is kept as an attribute.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> try:
    ...     sym.derive(sym.number(1), (3, "a guess"))
    ... except sym.FalseStep as error:
    ...     print(error.witness)
    for exact numbers, the two sides differ by 2
    """

    def __init__(self, *message: object, witness: str = "") -> None:
        super().__init__(*message)
        self.witness = witness


class Undecided(ValueError):
    """Raised for a step that the checker could neither prove nor refute.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> x = sym.scalar("x")
    >>> try:
    ...     sym.derive(sym.maximum(x, 1000), (1000, "x is small"))
    ... except sym.Undecided:
    ...     print("Neither proved nor refuted.")
    Neither proved nor refuted.
    """
