"""What knows no game and no compiled code: errors, checks, card text, files and drawing."""
