"""How well a letter is made: a second, geometric look, once the shape is known to be the letter."""
