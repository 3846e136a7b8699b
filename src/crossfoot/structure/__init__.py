"""What foots and what derives from what, inside one table. The rules say what follows where it does not hold."""
