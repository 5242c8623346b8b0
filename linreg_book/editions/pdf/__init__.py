"""The whole book as one page, which tools/pdf.py prints."""
