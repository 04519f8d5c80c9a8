package say

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// files holds a folder for each language but English, named by its code.
//
//go:embed catalogues
var files embed.FS

// catalogue is one language's messages, by their English.
type catalogue struct {
	tag      language.Tag
	printer  *message.Printer
	messages map[string]entry
}

// entry is a message's forms. One is empty if it does not depend on a count.
type entry struct{ One, Other string }

// Languages lists the codes of those that there are, English first.
func Languages() []string {
	codes := []string{English.Language()}
	folders, _ := files.ReadDir("catalogues") // it is embedded
	for _, folder := range folders {
		codes = append(codes, folder.Name())
	}
	return codes
}

// For gives the reader of a language, by a code such as "fr" or "fr-CA". For any that has no catalogue, it gives English.
func For(code string) Reader {
	base, _ := language.Make(code).Base()
	if code == "" {
		return English
	}
	return Reader{catalogue: catalogues()[base.String()]}
}

var catalogues = sync.OnceValue(func() map[string]*catalogue {
	all := map[string]*catalogue{}
	for _, code := range Languages()[1:] {
		tag := language.Make(code)
		c := &catalogue{tag: tag, printer: message.NewPrinter(tag), messages: map[string]entry{}}
		names, _ := fs.Glob(files, "catalogues/"+code+"/*.toml") // the pattern is sound
		for _, name := range names {
			messages, err := readCatalogue(name)
			if err != nil {
				panic(err) // the tests read every file
			}
			for key, forms := range messages {
				c.messages[key] = entry{markJoins(forms.One), markJoins(forms.Other)}
			}
		}
		all[code] = c
	}
	return all
})

// readCatalogue reads one file, in which a message is a text, or a list of its singular and its plural.
func readCatalogue(name string) (map[string]entry, error) {
	text, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var written map[string]any
	if err := toml.Unmarshal(text, &written); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	messages := map[string]entry{}
	for key, value := range written {
		switch forms, _ := value.([]any); {
		case len(forms) == 2:
			messages[key] = entry{fmt.Sprint(forms[0]), fmt.Sprint(forms[1])}
		case value != "":
			messages[key] = entry{Other: fmt.Sprint(value)}
		}
	}
	return messages, nil
}
