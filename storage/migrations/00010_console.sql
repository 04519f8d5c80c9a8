-- Each new name is held against the players at the console, who are few among the seats.
CREATE INDEX seats_at_console ON seats (player) WHERE player NOT GLOB '*:*';
