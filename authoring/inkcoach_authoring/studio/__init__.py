"""What a teacher draws: her alphabets, their drawings and their files."""
