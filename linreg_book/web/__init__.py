"""What every part of a page uses: DOM helpers, number formats, storage and the palette."""
