// Turns the worker's answers into elements. A button's data attributes say what it does.
import { bytes, clock, count, h, number, time } from './dom.js';

const STAGES = { mysql: 'MySQL', mongodb: 'MongoDB', broker: 'RabbitMQ', publisher: 'Publisher', matcher: 'Matcher', regenerators: 'Regenerators' };
const TONES = {
  good: ['ok', 'done', 'current', 'create'],
  warn: ['running', 'paused', 'dirty', 'off', 'update'],
  bad: ['stalled', 'failed', 'failing', 'parked', 'different', 'missing', 'orphaned', 'wrong', 'malformed', 'delete'],
};
const COUNTS = { events: 'events read', completed: 'completed from the model' };

const badge = word => h('span', { class: `badge ${Object.keys(TONES).find(tone => TONES[tone].includes(word)) ?? 'faint'}` }, word);
const cell = (...children) => h('td', {}, ...children);
const figure = (text, tone = '') => h('td', { class: `figure ${tone}` }, text);
const actions = (...buttons) => h('td', { class: 'actions' }, ...buttons);
const row = (id, ...cells) => h('tr', { 'data-id': id }, ...cells);
const button = (text, data, kind = '') =>
  h('button', { class: kind, ...Object.fromEntries(Object.entries(data).map(([name, value]) => [`data-${name}`, value])) }, text);
const documentLink = ({ silo, key }) => button(`${silo}/${key}`, { explain: '', silo, key }, 'link');
const list = (items, tone = '') => h('ul', { class: tone }, items.map(item => h('li', {}, item)));

export const stage = ({ name, state }) => h('li', { class: 'card', 'data-id': name }, STAGES[name], badge(state));

export const silo = ({ name, on, ...of }) => row(name,
  cell(h('span', { title: `version ${of.version}` }, name), ' ', !on && badge('off')),
  figure(number(of.documents)),
  figure(bytes(of.bytes)),
  figure(of.reads ? `${number((100 * of.hits) / of.reads)}%` : '–'),
  figure(time(of.lagMillis)),
  figure(number(of.dirty), of.dirty ? 'warn' : ''),
  figure(number(of.failing) + (of.parked ? ` (${number(of.parked)} parked)` : ''), of.failing ? 'bad' : ''),
  figure(number(of.coarse)),
  actions(
    button('Rebuild', { post: 'rebuild', silo: name }),
    button('Audit', { post: 'audit', silo: name }),
    on
      ? button('Switch off', { post: 'switch', silo: name, on: false, confirm: `Send every read of ${name} to MySQL?` })
      : button('Switch on', { post: 'switch', silo: name, on: true })));

/** The pace is in keys a second, and undefined until it has been seen. */
export function job({ id, kind, state, done, total, ...of }, pace) {
  const unfinished = state === 'running' || state === 'paused';
  const remarks = [
    ...of.notes,
    ...of.findings.map(found => [badge(found.fault), ' ', documentLink(found), list(found.details, 'code')]),
  ];
  const counts = Object.entries(of.counts).map(([name, value]) => `${number(value)} ${COUNTS[name] ?? name}`).join(', ');
  const speed = state === 'running' && pace > 0 ? `, ${number(pace)}/s, ${time((1000 * (total - done)) / pace)} left` : '';
  return row(id,
    cell(h('b', { title: id }, kind), ' ', of.silos.length === 1 ? of.silos[0] : count(of.silos.length, 'silo')),
    cell(h('span', { class: 'faint', title: of.startedAt }, clock(of.startedAt))),
    cell(badge(state)),
    cell(unfinished
      ? [h('progress', { value: done, max: Math.max(1, total) }), `${number(done)} of ${number(total)}${speed}`]
      : counts || (state === 'done' && 'nothing to do')),
    cell(remarks.length > 0 && h('details', {},
      h('summary', {}, of.findings.length ? count(of.findings.length, 'finding') : count(remarks.length, 'note')), list(remarks))),
    actions(unfinished && [
      button(of.rate ? `Limit ${of.rate}/s` : 'Limit', { post: 'throttle', id, ask: 'rate' }),
      state === 'paused' ? button('Resume', { post: 'resume', id }) : button('Pause', { post: 'pause', id }),
      button('Cancel', { post: 'cancel', id }),
    ]));
}

export const failures = ({ documents, malformed, deadLetters }) => [
  ...documents.map(failed => row(`${failed.silo}/${failed.key}`,
    cell(documentLink(failed)), cell(badge(failed.parked ? 'parked' : 'failing')), cell(failed.error))),
  ...malformed.map(message => row(`${message.offset}`,
    cell(`Message at offset ${message.offset}`), cell(badge('malformed')), cell(message.problem))),
  ...deadLetters.map((letter, index) => row(`dead-letter-${index}`,
    cell(`${letter.listener}: ${letter.change}`), cell(badge('failed')), cell(letter.error))),
];

export function event({ time: at, position, table, kind, rows = [] }) {
  const [first] = rows;
  const key = Object.entries(first?.key ?? {}).map(([column, value]) => `${column}=${value}`).join(' ');
  return h('tr', {},
    cell(h('span', { class: 'faint', title: `position ${position}` }, clock(at))),
    cell(badge(kind)),
    cell(table ?? 'any table'),
    cell(h('code', {}, key), ' ', h('span', { class: 'faint' },
      first?.changed?.join(', '), rows.length > 1 && ` and ${number(rows.length - 1)} more`)));
}

export function explanation(of) {
  const section = (title, content, shown) => (shown ? [h('h3', {}, title), content] : []);
  return [
    h('p', {}, h('b', {}, `${of.silo}/${of.key} `), badge(of.state), of.at >= 0 && ` built at position ${of.at}`),
    ...section('Its build fails', h('div', { class: 'bad' }, of.error), of.error),
    ...section('Differs from the model in', list(of.differences, 'bad code'), of.differences.length),
    ...section('Last refreshed by', of.cause ?? 'No change; a reader or a job built it.', of.cause ?? of.document),
    ...section('Time changes it at', of.dueAt, of.dueAt),
    ...section('Depends on', list(of.dependencies), of.dependencies.length),
    ...section('Coarse dependencies', list(of.coarse, 'warn'), of.coarse.length),
    ...section('Besides SQL, its code', list(of.untrackedInputs), of.untrackedInputs.length),
    ...section('Stored values', h('pre', { tabindex: 0 }, of.document), of.document),
  ];
}
