// Package discordserver is a strict stand-in for Discord, on loopback: one
// server with one bot in it, the gateway, and the part of the HTTP API that the
// referee uses.
//
// A test gives [Server.URL] and [Token] to the bot, and then acts as people do:
//
//	ann := server.User("ann")
//	reply, err := ann.Slash("join", "game", "plate", "side", "british")
//	dispatch, err := ann.Await("dispatch 1")
//	reply, err = ann.Press(dispatch, "Ready")
//
// A request that breaks a documented rule is refused as Discord would refuse it,
// and is listed by [Server.Violations]. So is one that Discord would take but
// this bot must never make, such as a reply that bystanders can see. When
// DISCORD_OPENAPI names a copy of Discord's API description, from
// https://github.com/discord/discord-api-spec, bodies are checked against it too.
//
// It is written from Discord's documentation and shares no code with the client.
package discordserver

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"
)

// Token is the only bot token that the stand-in takes.
const Token = "loopback.bot.token"

// Server is the stand-in.
type Server struct {
	// URL is the endpoint to configure.
	URL string
	// Owner owns the one Discord server, and General is its channel open to all.
	Owner   *User
	General *Channel
	// Bot is the bot's own account, and BotRole the role made for it.
	Bot     *User
	BotRole *Role
	// Patience is how long anything is waited for. Set it before acting.
	Patience time.Duration
	// Heartbeat is how often the bot is told to show that it is alive. Set it before the bot connects.
	Heartbeat time.Duration

	http *http.Server
	spec *spec

	mu         sync.Mutex
	changed    chan struct{} // closed and replaced at each change
	lastID     int64
	skew       time.Duration
	violations []string
	faults     []*Fault
	requests   []string
	limits     map[string]limit // by route
	limited    int
	buckets    map[string]*bucket
	uploads    map[string][]byte // by path

	guild        string
	users        map[string]*User
	roles        []*Role
	channels     map[string]*Channel
	commands     []option
	registered   bool
	interactions map[string]*Reply // by token
	gateway      gateway
}

// Start listens on a free loopback port.
func Start() (*Server, error) {
	spec, err := loadSpec()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{
		URL: "http://" + listener.Addr().String(), Patience: 20 * time.Second, Heartbeat: 41250 * time.Millisecond, spec: spec,
		buckets: map[string]*bucket{}, limits: map[string]limit{membersRoute: {5, time.Second}}, uploads: map[string][]byte{},
		changed: make(chan struct{}), users: map[string]*User{}, channels: map[string]*Channel{},
		interactions: map[string]*Reply{}, gateway: gateway{loginsLeft: dailyLogins},
	}
	s.guild = s.newID()
	s.roles = []*Role{{ID: s.guild, server: s, may: View | Send | ReadHistory}}
	s.Owner, s.Bot = s.User("owner"), s.User("amiraute")
	s.BotRole = s.Role(Attach|ManageChannels, s.Bot)
	s.General = s.Channel("general")
	s.http = &http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	go s.http.Serve(listener) //nolint:errcheck // it ends with Close
	return s, nil
}

// Close stops the stand-in.
func (s *Server) Close() {
	s.http.Close()
	s.DropGateway(0)
}

// Violations lists what the bot has done wrong. A test should end with none.
func (s *Server) Violations() []string {
	defer s.lock()()
	return slices.Clone(s.violations)
}

// Requests lists the bot's HTTP requests so far, each as "METHOD /path".
func (s *Server) Requests() []string {
	defer s.lock()()
	return slices.Clone(s.requests)
}

// Advance moves the stand-in's clock on, so that tokens and nonces expire.
func (s *Server) Advance(d time.Duration) {
	defer s.lock()()
	s.skew += d
}

// lock takes the one lock. Its result releases it, and wakes those who wait.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return func() {
		close(s.changed)
		s.changed = make(chan struct{})
		s.mu.Unlock()
	}
}

// await waits until done, which is called under the lock, reports true.
func (s *Server) await(what string, done func() bool) error {
	timeout := time.After(s.Patience)
	for {
		s.mu.Lock()
		ok, changed, violations := done(), s.changed, s.violations
		s.mu.Unlock()
		if ok {
			return nil
		}
		select {
		case <-changed:
		case <-timeout:
			return fmt.Errorf("waited %v for %s; violations: %q", s.Patience, what, violations)
		}
	}
}

func (s *Server) violate(format string, args ...any) {
	s.violations = append(s.violations, fmt.Sprintf(format, args...))
}

func (s *Server) now() time.Time { return time.Now().Add(s.skew) }

// newID makes a snowflake: milliseconds since 2015, above 22 bits of counter.
func (s *Server) newID() string {
	const epoch = 1420070400000
	s.lastID = max(s.lastID+1, (s.now().UnixMilli()-epoch)<<22)
	return strconv.FormatInt(s.lastID, 10)
}

// object is JSON on its way to the bot.
type object = map[string]any
