package bot

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	gomail "github.com/emersion/go-message/mail"

	"amiraute/bot/internal/loopback/discordserver"
	"amiraute/mail"
)

// These tests do what docs/discord.md says, word for word.

func discordGuide(t *testing.T) string { return string(must(os.ReadFile("../docs/discord.md"))(t)) }

func TestTheFirstGameOfTheDiscordGuide(t *testing.T) {
	c := newClub(t, "bob@example.org")
	c.serve()
	ref := &clubman{club: c, name: "ref"}
	for _, command := range regexp.MustCompile(`(?m)^/.*`).FindAllString(discordGuide(t), -1) {
		ref.send(command)
	}
	(&clubman{club: c, name: "ann"}).await("British dispatch 1")
	(&clubman{club: c, name: "bob@example.org"}).await("German dispatch 1")
}

func TestTheGameForSixOfTheDiscordGuide(t *testing.T) {
	c := newClub(t, "dan@example.org", "bob@example.org", "eve@example.org")
	c.serve()
	people := map[string]*clubman{}
	game := discordGuide(t) + string(must(os.ReadFile("testdata/game-for-six.txt"))(t))
	for _, step := range regexp.MustCompile(`(?m)^    (\S+)([<>]) (.*)`).FindAllStringSubmatch(game, -1) {
		name, way, text := step[1], step[2], step[3]
		if people[name] == nil {
			people[name] = &clubman{club: c, name: name}
		}
		if way == "<" {
			people[name].await(text)
		} else {
			people[name].send(strings.ReplaceAll(text, " / ", "\n"))
		}
	}
	if len(people) != 7 {
		t.Fatalf("the guide has %d people", len(people))
	}
	for name, person := range people {
		var all strings.Builder
		for _, item := range person.inbox() {
			all.WriteString(item.text + "\n")
		}
		untilTheEnd, _, _ := strings.Cut(all.String(), "Closing report")
		british, german := strings.Contains(untilTheEnd, "draw her fire"), strings.Contains(untilTheEnd, "Spee engage")
		if strings.Contains(untilTheEnd, "Refused") || british && german && name != "rita" {
			t.Errorf("%s read:\n%s", name, untilTheEnd)
		}
	}
}

// clubman is somebody on Discord or, if his name is an address, by mail.
type clubman struct {
	*club
	name    string
	replies []*discordserver.Reply
	// read holds what he has been waited for to read, and last the latest of it.
	read []string
	last item
}

// item is a mail, or a message on Discord.
type item struct {
	id, text         string
	subject, replyTo string
}

func (p *clubman) byMail() bool { return strings.Contains(p.name, "@") }

// messages lists all that he can see on Discord, oldest first.
func (p *clubman) messages() []discordserver.Message {
	all := slices.Concat(p.discord.User(p.name).DMs(), p.discord.General.Messages())
	for _, reply := range p.replies {
		all = append(all, reply.Messages()...)
	}
	slices.SortFunc(all, func(a, b discordserver.Message) int { return strings.Compare(a.ID, b.ID) })
	return all
}

func (p *clubman) inbox() (items []item) {
	if !p.byMail() {
		for _, m := range p.messages() {
			items = append(items, item{id: m.ID, text: m.Text()})
		}
		return items
	}
	for i, raw := range p.post.Messages(p.name) {
		reader := must(gomail.CreateReader(bytes.NewReader(raw)))(p.T)
		subject := must(reader.Header.Subject())(p.T)
		body := must(io.ReadAll(must(reader.NextPart())(p.T).Body))(p.T)
		text := subject + "\n" + strings.Join(strings.Fields(string(body)), " ")
		items = append(items, item{id: fmt.Sprint(i), text: text, subject: subject, replyTo: reader.Header.Get("Reply-To")})
	}
	return items
}

func (p *clubman) await(text string) {
	p.Helper()
	for end := time.Now().Add(p.discord.Patience); ; time.Sleep(20 * time.Millisecond) {
		inbox := p.inbox()
		at := slices.IndexFunc(inbox, func(i item) bool { return strings.Contains(i.text, text) && !slices.Contains(p.read, i.id) })
		if at >= 0 {
			p.last = inbox[at]
			p.read = append(p.read, p.last.id)
			return
		}
		if time.Now().After(end) {
			p.Fatalf("%s never read %q, only:\n%v", p.name, text, inbox)
		}
	}
}

func (p *clubman) send(text string) {
	p.Helper()
	switch {
	case p.byMail():
		p.write(text)
	case strings.HasPrefix(text, "/"):
		p.command(text)
	case strings.HasPrefix(text, "["):
		p.press(strings.Trim(text, "[]"))
	default:
		p.discord.User(p.name).Type(text)
	}
}

func (p *clubman) write(text string, files ...mail.Attachment) {
	p.sent++
	letter := mail.Outgoing{
		From: fmt.Sprintf("%s <%s>", strings.ToUpper(p.name[:1])+p.name[1:strings.Index(p.name, "@")], p.name), To: refereeAddress,
		Subject: "Playing", Text: text, MessageID: fmt.Sprintf("%d@game.test", p.sent), Date: time.Now(), Attachments: files,
	}
	if p.last.id != "" {
		letter.To = p.last.replyTo
		letter.Subject = "Re: " + p.last.subject
	}
	must(0, must(mail.NewSender(p.post.SMTP(p.name), mail.SenderOptions{}))(p.T).Send(p.Context(), letter))(p.T)
}

var blankName = regexp.MustCompile(` ([a-z-]+):`)

func (p *clubman) command(text string) {
	p.Helper()
	values := blankName.Split(text, -1)
	var options []string
	for i, blank := range blankName.FindAllStringSubmatch(text, -1) {
		value := values[i+1]
		if picked, ok := strings.CutPrefix(value, "@"); ok {
			value = p.discord.User(picked).ID
		}
		options = append(options, blank[1], value)
	}
	p.replies = append(p.replies, must(p.discord.User(p.name).In(p.discord.General).Slash(values[0], options...))(p.T))
}

// press presses the latest button with a label, once there is one.
func (p *clubman) press(label string) {
	p.Helper()
	for end := time.Now().Add(p.discord.Patience); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		for _, m := range slices.Backward(p.messages()) {
			if slices.Contains(m.Buttons(), label) {
				p.replies = append(p.replies, must(p.discord.User(p.name).Press(m, label))(p.T))
				return
			}
		}
	}
	p.Fatalf("%s has no button %q in:\n%v", p.name, label, p.inbox())
}
