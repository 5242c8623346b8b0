"""The book in other forms, all made from the chapters: decks, notebooks and a page to print."""
