
// Plays a game through. A place on the slider is the number of a beat, with a fraction of the way to the next.

const TRUTH = -1;
const INKS = ['own', 'enemy'];
const SPEEDS = [1, 2, 4, 10, 0.5];
// At the first speed: the seconds from beat to beat, and those for which a beat with shots is held.
const [SECONDS_TO_A_BEAT, SECONDS_HELD] = [0.9, 0.7];
// On a globe: how far one action reaches, and the least that is framed, in degrees.
const [ACTION_DEGREES, LEAST_DEGREES] = [0.6, 0.045];
// The camera stays with an action for so many moves before and after its shots.
const LINGER = 3;
// The wakes of so many beats are drawn, or a campaign's would hide the sea.
const WAKE_BEATS = 16;
const EARLIER_LINES = 30;
// The parts of a fix.
const [TIME, X, Y, HEADING, DAMAGE, SIGHTED] = [0, 1, 2, 3, 4, 5];

// French puts a space before some signs, at which a line must not break.
const unbroken = text => text.replace(/ ([;:?!%»])/g, '\u00a0$1').replaceAll('« ', '«\u00a0');

function writeSections(parent, sections) {
  for (const section of sections ?? []) {
    if (!section.lines && !section.table) continue;
    if (section.heading) add(add(parent, 'h3', section.heading), 'small', section.aside ? ` (${section.aside})` : '');
    for (const line of section.lines ?? []) {
      const paragraph = add(parent, 'p', '', line.literal ? 'literal' : '');
      if (line.label) add(paragraph, 'b', line.label + ' ');
      paragraph.append(line.literal ? line.text : unbroken(line.text));
    }
    const table = section.table && add(parent, 'table');
    section.table?.forEach((cells, n) => {
      const row = add(table, 'tr');
      for (const cell of cells) add(row, n ? 'td' : 'th', cell);
    });
  }
}

// Where a unit was at a time, or at the nearer end of her track.
function unitAt(track, time) {
  const {fixes} = track, next = fixes.findIndex(fix => fix[TIME] > time), passed = next < 0 ? fixes.length : Math.max(1, next);
  const from = fixes[passed - 1], to = fixes[passed] ?? from, share = Math.max(0, (time - from[TIME]) / (to[TIME] - from[TIME] || Infinity));
  const at = {x: from[X] + share * (to[X] - from[X]), y: from[Y] + share * (to[Y] - from[Y])};
  const fate = passed === fixes.length ? track.fate : undefined;
  return {track, passed, at, fate, heading: (share ? to : from)[HEADING], damage: from[DAMAGE], sighted: !fate && (from[SIGHTED] || share && to[SIGHTED])};
}

const endOf = track => track.fixes.at(-1)[TIME];
// A wreck stays on the chart.
const inGame = (track, time) => time >= track.fixes[0][TIME] && (time <= endOf(track) || track.fate);
const sails = track => track.shape !== 'wing' && track.shape !== 'square';
const separation = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function markOf({track, at, heading, fate, damage}) {
  return {at, heading, ink: INKS[track.side], shape: fate ? 'cross' : track.shape, label: track.name, note: fate ?? (damage ? say('{damage}%s%%', damage) : '')};
}

// What truly happened, by time.
class Past {
  constructor(game) {
    Object.assign(this, {tracks: game.tracks, step: game.step, sheet: game.sheet});
    // Tracks come in order of worth.
    this.tracks.forEach((track, rank) => track.rank = rank);
    this.shots = game.shots.map(([weapon, by, at, fired, time, hit]) => ({weapon, by: this.tracks[by], at: this.tracks[at], fired, time, hit}));
    this.strikes = new Set(this.shots.filter(shot => shot.weapon === 'aircraft').map(shot => shot.by));
    this.lost = this.tracks.filter(track => track.fate);
  }

  units(time) {
    return this.tracks.filter(track => inGame(track, time)).map(track => unitAt(track, time));
  }

  // The shots that are in the air or the water at some time between two.
  shotsWithin(from, to) {
    return this.shots.filter(shot => shot.fired <= to && shot.time >= from);
  }

  near(a, b, time) {
    return !this.sheet.globe || separation(unitAt(a, time).at, unitAt(b, time).at) < ACTION_DEGREES;
  }

  // The tracks that the camera should hold at a time, the chief one first and then her attacker.
  subjects(time) {
    const span = LINGER * this.step;
    const action = this.action(time, time, time) ?? this.action(time, time, time + span) ?? this.action(time, time - span, time);
    if (action) return action;
    const units = this.units(time), afloat = units.filter(unit => sails(unit.track) && !unit.fate);
    const flying = this.shots.filter(shot => shot.weapon === 'aircraft' && shot.by && inGame(shot.by, time) && shot.time > time);
    if (flying.length) return flying.flatMap(shot => [shot.at, shot.by]);
    const met = afloat.filter(unit => unit.sighted).map(unit => unit.track), company = track => met.filter(other => this.near(track, other, time));
    const engaged = met.find(track => company(track).some(other => other.side !== track.side));
    return engaged ? company(engaged) : afloat.map(unit => unit.track);
  }

  // The ships of the gravest action between two times: one in which a ship is lost, or else hit, and then the greatest.
  action(now, from, to) {
    const shots = this.shotsWithin(from, to).filter(shot => inGame(shot.at, now));
    const lost = this.lost.filter(track => endOf(track) >= from && endOf(track) <= to && inGame(track, now));
    const greatest = some => some.map(shot => shot.at).sort((a, b) => a.rank - b.rank)[0];
    const chief = lost[0] ?? greatest(shots.filter(shot => shot.hit && shot.time <= to)) ?? greatest(shots);
    if (!chief) return undefined;
    const here = shots.filter(shot => this.near(chief, shot.at, now)).flatMap(shot => [shot.at, shot.by]);
    const attacker = (shots.find(shot => shot.at === chief && shot.hit) ?? shots.find(shot => shot.at === chief))?.by;
    const all = new Set([chief, attacker, ...lost.filter(track => this.near(chief, track, now)), ...here]);
    return [...all].filter(track => track && inGame(track, now));
  }

  // The lines and bursts of some shots, at a time.
  fire(shots, time) {
    const paths = [], marks = new Map();
    for (const shot of shots) {
      const ink = INKS[1 - shot.at.side], target = unitAt(shot.at, time).at, arrived = time >= shot.time;
      if (shot.weapon === 'guns' && shot.by) {
        paths.push({ink, style: shot.hit ? 'fire' : 'fire miss', points: [unitAt(shot.by, time).at, target]});
      } else if (shot.weapon === 'torpedoes' && shot.by) {
        const from = unitAt(shot.by, shot.fired).at, to = unitAt(shot.at, shot.time).at;
        const run = arrived ? 1 : Math.max(0.15, (time - shot.fired) / (shot.time - shot.fired));
        paths.push({ink: 'danger', style: 'torpedo', arrow: true, points: [from, {x: from.x + run * (to.x - from.x), y: from.y + run * (to.y - from.y)}]});
      } else if (shot.weapon === 'echo' && shot.by) {
        paths.push({ink: 'neutral', stroke: 'dotted', points: [unitAt(shot.by, time).at, target]});
      }
      if (arrived && shot.hit) marks.set(shot.at, {at: target, shape: 'burst', ink});
      else if (arrived && !marks.has(shot.at) && ['aircraft', 'blast'].includes(shot.weapon)) marks.set(shot.at, {at: target, shape: 'splash', ink});
    }
    return {paths, marks: [...marks.values()]};
  }

  unitKeys() {
    const has = shape => this.tracks.some(track => track.shape === shape);
    return [
      has('diamond') && {text: say('{key to a chart}submarine'), ink: 'neutral', shape: 'diamond'},
      has('wing') && {text: say('{key to a chart}aircraft'), ink: 'neutral', shape: 'wing'},
      has('square') && {text: say('{key to a chart}base'), ink: 'neutral', shape: 'square'},
      {text: say('{key to a chart}wreck'), ink: 'neutral', shape: 'cross'},
      {text: say('40%% is a ship’s damage. Tap a unit for her name.')},
    ].filter(Boolean);
  }

  // The keys to all that the truth's chart can show of this game.
  legend(sides) {
    const used = weapon => this.shots.some(shot => shot.weapon === weapon);
    return [
      ...sides.map((text, n) => ({text, ink: INKS[n], shape: 'hull'})),
      {text: say('{key to a chart}wake'), ink: 'neutral', style: 'wake'},
      used('guns') && {text: say('salvo that hits'), ink: 'own', style: 'fire'},
      used('guns') && {text: say('salvo that misses'), ink: 'own', style: 'fire miss'},
      used('torpedoes') && {text: say('{key to a chart}torpedoes'), ink: 'danger'},
      used('echo') && {text: say('submarine detected'), ink: 'neutral', stroke: 'dotted'},
      this.shots.length && {text: say('{key to a chart}hit'), ink: 'neutral', shape: 'burst'},
      (used('aircraft') || used('blast')) && {text: say('bombs or depth charges that miss'), ink: 'neutral', shape: 'splash'},
      ...this.unitKeys(),
    ].filter(Boolean);
  }
}

class Replay {
  constructor(game) {
    Object.assign(this, {game, beats: game.beats, past: new Past(game), view: TRUTH, following: true, speed: SPEEDS[0]});
    this.chart = new Chart($('chart'), (game.sheet.extent.min.x + game.sheet.extent.max.x) / 2);
    this.chart.set(game.sheet);
    this.last = this.beats.length - 1;
    this.stops = this.beats.flatMap((beat, place) => beat.stop === undefined ? [] : [place]);
    const fateOf = track => say('{name and fate}%s %s', track.name, track.fate);
    this.losses = this.past.lost.map(track => ({track, place: this.placeOf(endOf(track)), text: fateOf(track)}));
    this.turningPoints = [...game.moments, ...this.losses].map(entry => entry.place).concat(0, this.last).sort((a, b) => a - b);
    $('slider').max = this.last;
    $('verdict').textContent = game.report?.[0]?.lines?.[0]?.text ?? '';
    writeSections($('report'), game.report);
    for (const moment of game.moments) this.writeEntry($('moments'), moment, this.clock(moment.place));
    this.markLosses();
    this.listen();
    this.resume();
  }

  placeOf(time) {
    const place = this.beats.findIndex(beat => beat.time >= time);
    return place < 0 ? this.last : place;
  }

  timeAt(place) {
    const from = this.beats[Math.floor(place)].time;
    return Math.round(from + place % 1 * (this.beats[Math.ceil(place)].time - from));
  }

  clock(place, withDate = this.game.dated && this.beats[this.last].time > 86400) {
    const layout = withDate === 'in full' ? say('2 Jan 2006 15:04') : withDate ? say('2 Jan 15:04') : say('15:04');
    return writeTime(layout, new Date(1000 * (this.game.start + this.timeAt(place))));
  }

  markLosses() {
    // The greatest come last, and so lie on top.
    for (const loss of this.losses.toReversed()) {
      const mark = add($('losses'), 'button', '✕', INKS[loss.track.side]);
      Object.assign(mark, {title: `${loss.text}, ${this.clock(loss.place)}`, tabIndex: -1, onclick: () => this.visit(loss)});
      mark.style.left = `${100 * loss.place / (this.last || 1)}%`;
    }
  }

  listen() {
    [say('{page}Truth'), ...this.game.sides].forEach((name, n) => add($('views'), 'button', name).onclick = () => {
      this.view = n - 1;
      this.following = true;
      this.show();
      this.remember();
    });
    const moves = () => this.view === TRUTH ? [...this.beats.keys()] : this.pictures().map(picture => this.stops[picture.scene]);
    $('back').onclick = () => this.step(moves(), -1);
    $('on').onclick = () => this.step(moves(), 1);
    $('before').onclick = () => this.step(this.turningPoints, -1);
    $('after').onclick = () => this.step(this.turningPoints, 1);
    $('play').onclick = () => this.playing ? this.stopAt(Math.round(this.place)) : this.play();
    $('speed').onclick = () => {
      this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
      $('speed').textContent = `${decimal(this.speed)}×`;
    };
    $('slider').oninput = () => this.stopAt(+$('slider').value);
    $('slider').onchange = () => this.stopAt(Math.round(this.place));
    $('ghosts').onchange = window.onresize = () => this.show();
    document.onkeydown = event => {
      const button = {ArrowLeft: 'back', ArrowRight: 'on'}[event.key];
      if (!button || event.altKey) return;
      event.preventDefault();
      $(button).click();
    };
    const steered = () => {
      this.following = false;
      this.show();
    };
    $('whole').onclick = () => {
      this.chart.camera = this.chart.framing(Object.values(this.onSheet ? this.game.sheet.extent : this.chart.figure.extent), 1e-3);
      steered();
    };
    $('follow').onclick = () => {
      Object.assign(this, {following: true, named: undefined});
      this.show();
    };
    steerBy(this.chart, {steered, tapped: (x, y) => {
      this.picked = this.chart.nearest(this.past.units(this.time), x, y)?.track;
      this.show();
    }});
  }

  // The address keeps the place and the view, so that a reload or a bookmark comes back to them.
  remember() {
    clearTimeout(this.remembering);
    this.remembering = setTimeout(() => {
      try {
        history.replaceState(null, '', `#${+this.place.toFixed(4)},${this.view + 1}`);
      } catch {
        // A viewer that has no address of its own refuses.
      }
    }, 200);
  }

  resume() {
    const [place, view] = location.hash.slice(1).split(',').map(Number);
    if (this.game.sides[view - 1]) this.view = view - 1;
    this.seek(place > 0 ? Math.min(place, this.last) : 0);
  }

  step(places, way) {
    this.stopAt((way > 0 ? places.find(n => n > this.place) : places.findLast(n => n < this.place)) ?? this.place);
  }

  // Goes to a line's moment, and to the units that it names.
  visit(entry) {
    const time = this.timeAt(entry.place);
    const isNamed = track => inGame(track, time) && track.shape !== 'wing' && entry.text.includes(track.name);
    const named = entry.track ? [entry.track] : this.past.tracks.filter(isNamed);
    const company = named.filter(track => this.past.near(named[0], track, time));
    const action = this.past.subjects(time);
    Object.assign(this, {view: TRUTH, following: true});
    this.stopAt(entry.place, company.every(track => action.includes(track)) ? undefined : company);
    $('table').scrollIntoView({block: 'nearest'});
  }

  stopAt(place, named) {
    cancelAnimationFrame(this.playing);
    this.playing = undefined;
    $('play').textContent = say('{page}Play');
    this.seek(place, named);
    this.remember();
  }

  play() {
    let before = performance.now(), held = 0;
    const tick = () => {
      const seconds = Math.min(0.25, (performance.now() - before) / 1000) * this.speed, next = Math.floor(this.place) + 1;
      before = performance.now();
      this.playing = requestAnimationFrame(tick);
      this.glide = 1 - Math.exp(-4 * seconds);
      held -= seconds;
      if (held > 0) return this.show();
      if (next > this.last) return this.stopAt(this.last);
      // A long passage takes a little longer than one move.
      const moves = Math.max(1, (this.beats[next].time - this.beats[next - 1].time) / this.game.step);
      this.seek(Math.min(next, this.place + seconds / (SECONDS_TO_A_BEAT * Math.min(2.5, 1 + Math.log(moves) / 3))));
      if (this.place === next && this.past.shotsWithin(this.time, this.time).length) held = SECONDS_HELD;
    };
    if (this.place === this.last) this.seek(0);
    this.playing = requestAnimationFrame(tick);
    $('play').textContent = say('{page}Pause');
  }

  // Named, if given, are the tracks to frame in place of the action.
  seek(place, named) {
    Object.assign(this, {place, named, time: this.timeAt(place)});
    $('slider').value = place;
    $('clock').textContent = this.beats[place]?.stop ?? this.clock(place, this.game.dated && 'in full');
    $('slider').setAttribute('aria-valuetext', $('clock').textContent);
    this.show();
  }

  pictures() {
    return this.game.pictures.filter(picture => picture.side === this.view);
  }

  show() {
    const units = this.past.units(this.time), shown = this.view === TRUTH ? this.truth(units) : this.picture(units);
    [...$('views').children].forEach((button, n) => button.setAttribute('aria-pressed', n - 1 === this.view));
    $('overlay').hidden = this.view === TRUTH || !shown.onSheet;
    $('verdict').hidden = this.view !== TRUTH || this.place < this.last || !$('verdict').textContent;
    if (shown.page !== this.page) {
      this.page = shown.page;
      const focused = $('told').contains(document.activeElement);
      $('told').replaceChildren();
      shown.write($('told'));
      writeLegend(shown.legend());
      $('papers').scrollTop = 0;
      if (focused) $('slider').focus({preventScroll: true});
    }
    // A camera that was aimed at one sheet means nothing on another.
    const moved = shown.onSheet !== this.onSheet;
    this.onSheet = shown.onSheet;
    this.following ||= moved;
    $('follow').setAttribute('aria-pressed', this.following);
    this.chart.set(shown.figure);
    const camera = this.chart.framing(shown.focus, shown.least ?? 1e-3);
    if (this.following) this.chart.glide(camera, this.playing && !moved ? this.glide ?? 1 : 1, shown.focus);
    this.chart.paint();
  }

  truth(units) {
    const {past, game: {sheet, sides, step}, time} = this, beat = Math.floor(this.place), {min, max} = sheet.extent;
    // The shots of a beat stay until the next is nearer.
    const lately = this.place - beat < 0.5 && time - this.beats[beat].time < step ? this.beats[beat].time : time;
    const fire = past.fire(past.shotsWithin(lately, time), time);
    const subjects = (this.named ?? past.subjects(this.beats[Math.round(this.place)].time)).filter(track => inGame(track, time));
    const focus = subjects.map(track => unitAt(track, time).at);
    const since = this.beats[Math.max(0, beat - WAKE_BEATS)].time;
    const wakes = units.filter(({track}) => sails(track) || past.strikes.has(track)).map(({track, passed, at}) => {
      const fixes = track.fixes.slice(0, passed).filter(fix => fix[TIME] > since).map(fix => ({x: fix[X], y: fix[Y]}));
      return {ink: INKS[track.side], style: 'wake', stroke: sails(track) ? '' : 'dashed', points: [unitAt(track, since).at, ...fixes, at]};
    });
    // Labels are placed in this order, and otherwise by worth.
    const order = ({track, fate}) => {
      if (track === this.picked) return 0;
      if (subjects.slice(0, 2).includes(track)) return 1;
      if (fate && endOf(track) < since) return 4;
      return sails(track) ? 2 : 3;
    };
    const marks = units.toSorted((a, b) => order(a) - order(b)).map(unit => {
      const scout = unit.track.shape === 'wing' && !past.strikes.has(unit.track) && unit.track !== this.picked;
      return scout ? {...markOf(unit), title: unit.track.name, label: ''} : markOf(unit);
    });
    const passed = this.game.log.findLastIndex(entry => entry.place <= this.place + 1e-4) + 1;
    return {
      page: `truth ${beat} ${passed}`, write: page => this.writeLog(page, passed), legend: () => past.legend(sides), onSheet: true,
      focus: focus.length ? focus : [min, max], least: sheet.globe ? LEAST_DEGREES : (max.x - min.x) / 3,
      figure: {...sheet, paths: [...sheet.paths ?? [], ...wakes, ...fire.paths], marks: [...marks, ...fire.marks, ...sheet.marks ?? []]},
    };
  }

  writeEntry(parent, entry, label, className = '') {
    const button = add(parent, 'button', '', `entry ${className}`);
    if (label) add(button, 'b', label + ' ');
    button.append(unbroken(entry.text));
    button.onclick = () => this.visit(entry);
  }

  // Writes the log as far as some lines of it: this beat's first, and then back in time.
  writeLog(page, lines) {
    const {log, moments, report} = this.game, beat = Math.floor(this.place), ended = beat === this.last;
    const place = Math.max(beat, log[lines - 1]?.place ?? 0), isNow = entry => entry.place === place;
    if (ended) {
      add(page, 'h2', say('The result'));
      writeSections(page, report?.slice(0, 1));
    }
    const stop = this.beats[place]?.stop === undefined ? '' : ' ' + say('(stop %s of %s)', this.beats[place].scene + 1, this.stops.length);
    add(page, 'h2', this.clock(place) + stop);
    const now = Object.assign(add(page, 'div'), {id: 'now'});
    const lost = this.losses.filter(isNow), logged = log.slice(0, lines).filter(isNow);
    if (lost.length) this.writeEntry(now, {...lost[0], text: lost.map(loss => loss.text).join(', ')}, '', 'grave');
    for (const entry of moments.filter(isNow)) this.writeEntry(now, entry, '');
    if (now.children.length && logged.length) add(now, 'h3', say('The referee’s log'));
    for (const entry of logged) this.writeEntry(now, entry, entry.label);
    if (!now.children.length) add(now, 'p', place === 0 ? say('Press Play, or step through with ›. A ✕ on the slider is a loss.') : say('{page}All is quiet.'));
    const earlier = log.slice(0, lines).filter(entry => !isNow(entry)).slice(-EARLIER_LINES).reverse();
    if (!earlier.length) return;
    const list = Object.assign(add(page, 'details'), {id: 'earlier', open: this.lookingBack, ontoggle: () => this.lookingBack = list.open});
    add(list, 'summary', say('{page}Earlier'));
    for (const entry of earlier) this.writeEntry(list, entry, entry.label ?? this.clock(entry.place));
  }

  // A side's picture is its last dispatch. It stands still while the truth moves on beneath it.
  picture(units) {
    const {sheet, sides} = this.game, told = this.pictures().findLast(picture => this.stops[picture.scene] <= this.place);
    const figure = {...told?.figure ?? sheet}, onSheet = !told?.figure || told.onSheet, ghostly = onSheet && $('ghosts').checked;
    const focus = Object.values(figure.extent), contacts = (told?.figure?.marks ?? []).filter(mark => mark.ink === 'enemy' && mark.shape !== 'square');
    if (onSheet) figure.land = sheet.land;
    // Each side keeps its colour from view to view, though on its own charts it is always "own".
    const inks = {own: INKS[this.view], enemy: INKS[1 - this.view]};
    for (const part of ['paths', 'rings', 'marks', 'legend']) figure[part] = figure[part]?.map(item => ({...item, ink: inks[item.ink] ?? item.ink}));
    if (ghostly) {
      const enemies = units.filter(unit => unit.track.side !== this.view).sort((a, b) => (b.track === this.picked) - (a.track === this.picked));
      const own = this.place > this.stops[told?.scene] ? units.filter(unit => unit.track.side === this.view && sails(unit.track)) : [];
      const ghosts = [...enemies.map(markOf), ...own.map(unit => ({...markOf(unit), label: ''}))].map(mark => ({...mark, ghost: true}));
      figure.marks = [...figure.marks ?? [], ...ghosts];
      focus.push(...contactAndTruth(this.chart, figure.extent, contacts, enemies.filter(unit => sails(unit.track) && !unit.fate)));
    }
    const side = sides[this.view], stop = told && this.beats[this.stops[told.scene]].stop;
    const title = told ? say('{side, dispatch and time}%s %s, %s', side, told.title, stop) : say('%s: no dispatch', side);
    const write = page => {
      add(page, 'h2', title);
      writeSections(page, told?.sections);
    };
    const legend = () => [
      ...figure.legend ?? [],
      figure.rings?.length && {text: say('a range, or how far out a reckoning may be'), ink: 'neutral', stroke: 'dotted', ring: true},
      ghostly && {text: say('true position'), ink: INKS[1 - this.view], shape: 'hull', ghost: true},
      ...onSheet ? this.past.unitKeys() : [],
    ].filter(Boolean);
    return {page: title + ghostly, write, legend, figure, onSheet, focus};
  }
}

// The contact that is nearest to the middle of a chart, and the true ship that is nearest to that.
function contactAndTruth(chart, {min, max}, contacts, ships) {
  const off = (a, b) => apart(chart.plane(a), chart.plane(b));
  const nearestTo = (point, things) => things.map(thing => thing.at).sort((a, b) => off(a, point) - off(b, point))[0];
  const contact = nearestTo({x: (min.x + max.x) / 2, y: (min.y + max.y) / 2}, contacts);
  return [contact, contact && nearestTo(contact, ships)].filter(Boolean);
}

unpack().then(([game, ...parts]) => new Replay({...game, tracks: parts.filter(part => part.fixes), pictures: parts.filter(part => !part.fixes)}));
