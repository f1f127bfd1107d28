description: A plain, warm page for any fiction, with centred openers and first words in small capitals.

chapter-opener: { first-words: small-caps }
