"""The pictures by which children who cannot read find themselves. Each is a symbol of `pictures.svg`."""

# Neighbours differ in outline and colour, since a class takes them in this order.
PICTURES = (
    "cat", "sun", "fish", "apple", "rocket", "owl", "boat", "frog", "balloon", "bee",
    "house", "whale", "flower", "car", "moon", "rabbit", "tree", "crown", "turtle", "ice-cream",
    "butterfly", "train", "bear", "umbrella", "snail", "drum", "ladybird", "kite", "duck", "mushroom",
    "robot", "carrot", "elephant", "key", "rainbow", "fox", "banana", "penguin", "heart", "pig",
)  # fmt: skip
