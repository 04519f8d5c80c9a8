// Package roster keeps people's names. A name belongs to one account in all its
// games, so no two people can look alike wherever they meet.
package roster

import (
	"errors"
	"fmt"

	"amiraute/bot/internal/player"
	"amiraute/rules/say"
	"amiraute/storage"
)

// mostNamesakes bounds the search for a free number to put after a name.
const mostNamesakes = 99

// Name is an account's name, or "" if it has none.
func Name(tx *storage.Tx, of player.ID) (string, error) {
	var name string
	err := tx.Get(&name, "SELECT name FROM names WHERE player = ?", of)
	if errors.Is(err, storage.ErrNotFound) {
		return "", nil
	}
	return name, err
}

// Learn gives an account that has no name the one that its mail or Discord has for it,
// as far as that is fit to be a name. A namesake gets a number.
func Learn(tx *storage.Tx, of player.ID, given string) error {
	base := tidy(given)
	if Fault(base) != nil {
		return nil //nolint:nilerr // he did not ask for it, and goes by his address
	}
	known, err := Name(tx, of)
	if err != nil || known != "" {
		return err
	}
	name := base
	for n := 2; n <= mostNamesakes; n++ {
		given, err := Give(tx, of, name)
		if given || err != nil {
			return err
		}
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	return nil
}

// Give names an account, unless somebody else has a name that looks the same.
func Give(tx *storage.Tx, to player.ID, name string) (given bool, err error) {
	look := Look(name)
	var holders []player.ID
	if err := tx.Select(&holders, "SELECT player FROM names WHERE look = ? AND player != ?", look, to); err != nil {
		return false, err
	}
	// At the console an account is itself a name.
	var atConsole []player.ID
	if err := tx.Select(&atConsole, "SELECT DISTINCT player FROM seats WHERE player NOT GLOB '*:*' AND player != ?", to); err != nil {
		return false, err
	}
	for _, account := range atConsole {
		if Look(string(account)) == look {
			holders = append(holders, account)
		}
	}
	if len(holders) > 0 {
		return false, nil
	}
	return true, tx.Exec("INSERT OR REPLACE INTO names VALUES (?, ?, ?)", to, name, look)
}

// Fault says why a text cannot be a name, or nil if it can.
func Fault(name string) error {
	switch runes := []rune(name); {
	case len(runes) > longestName || Look(name) == "":
		return say.Errorf("a name has from 1 to %d characters", longestName)
	case !wellFormed.MatchString(name):
		return say.Errorf("a name starts with a letter, and has only letters, digits, spaces and - ' . _")
	case mixesAlphabets(name):
		return say.Errorf("a name keeps to one alphabet")
	case soundsOfficial(name):
		return say.Errorf("that name could pass for the referee, the computer or a word of a command")
	}
	return nil
}
