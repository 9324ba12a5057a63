import * as api from './api.js';
import { drawChart } from './chart.js';
import { $, count, h, number, syncRows, time } from './dom.js';
import * as views from './views.js';

const REFRESH_MILLIS = 2000;
const EVENTS_SHOWN = 50;
const CHARTS = { lagMillis: time, commits: perSecond, builds: perSecond, reads: perSecond };

const sightings = new Map();
let toastTimer;

function perSecond(value) {
  return `${number(value)}/s`;
}

const fields = form => Object.fromEntries(new FormData(form));
const pause = millis => new Promise(resolve => setTimeout(resolve, millis));

function say(element, message) {
  if (element.textContent !== message) element.textContent = message;
  element.hidden = !message;
}

function toast(message) {
  say($('#toast'), message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say($('#toast'), ''), 6000);
}

function pace(job) {
  const now = performance.now();
  const seen = [...(sightings.get(job.id) ?? []), { now, done: job.done }].slice(-6);
  sightings.set(job.id, seen);
  return (1000 * (job.done - seen[0].done)) / (now - seen[0].now);
}

function showStatus(status) {
  const stalled = status.stages.find(stage => stage.problem);
  const problems = Object.entries(status.problems).map(([task, cause]) => `${task} is interrupted: ${cause}`);
  say($('#alarm'), stalled ? `Stalled at ${stalled.name}. ${stalled.problem}` : problems.join('\n'));
  $('#stages').replaceChildren(...status.stages.map(views.stage));
  if (!status.epoch) return;
  $('#summary').textContent =
    `${count(status.apps, 'app')} · ${count(status.workers, 'worker')} · position ${number(status.matched)} of ${number(status.executed)}`;
  syncRows($('#silos'), status.silos.map(views.silo));
  if (!$('#start select').length) {
    const options = () => status.silos.map(silo => h('option', {}, silo.name));
    $('#start select').append(h('option', { value: '' }, 'all silos'), ...options());
    $('#explain select').append(...options());
  }
}

async function refresh() {
  try {
    const [status, history] = await Promise.all([api.get('status'), api.get('history')]);
    showStatus(status);
    Object.entries(CHARTS).forEach(([field, format]) => drawChart($(`#chart-${field}`), history, field, format));
    if (!status.epoch) return;
    syncRows($('#jobs'), (await api.get('jobs')).map(job => views.job(job, pace(job))));
    $('#failures').hidden = !status.malformed && !status.problems['Delivering changes to listeners']
      && !status.silos.some(silo => silo.failing);
    if (!$('#failures').hidden) syncRows($('#failed'), views.failures(await api.get('failed')));
  } catch (error) {
    say($('#alarm'), error.message);
  }
}

async function followEvents() {
  try {
    for await (const events of api.events()) {
      say($('#feed-state'), 'live');
      $('#events').prepend(...events.slice(-EVENTS_SHOWN).reverse().map(views.event));
      [...$('#events').children].slice(EVENTS_SHOWN).forEach(row => row.remove());
    }
    say($('#feed-state'), 'reconnecting');
  } catch (error) {
    say($('#feed-state'), error.message);
  }
}

async function explain() {
  $('#explanation').replaceChildren(...await api.get('explain', fields($('#explain')))
    .then(views.explanation, error => [h('p', { class: 'bad' }, error.message)]));
}

async function press({ post, start, explain: explains, confirm: question, ask, ...parameters }) {
  if (explains !== undefined) {
    Object.entries(parameters).forEach(([name, value]) => ($('#explain').elements[name].value = value));
    await explain();
    $('#explain').scrollIntoView({ block: 'center' });
  } else if ((post || start) && (!question || confirm(question))) {
    if (ask && (parameters[ask] = prompt('Documents a second, or 0 for no limit')) === null) return;
    const result = await api.post(post ?? start, { ...(start && fields($('#start'))), ...parameters });
    if (result.kind) toast(`The ${result.kind} is ${result.state}.`);
    if (post === 'retry') toast(`Queued ${count(result.retried, 'document')}.`);
    await refresh();
  }
}

async function repeat(task) {
  for (;;) {
    if (!document.hidden) await task();
    await pause(REFRESH_MILLIS);
  }
}

function open() {
  $('#sign-in').hidden = true;
  $('#sign-in').reset();
  $('main').hidden = $('#sign-out').hidden = false;
  repeat(refresh);
  repeat(followEvents);
}

document.addEventListener('submit', event => event.preventDefault());
$('main').addEventListener('click', ({ target }) => {
  if (target.matches('button')) press({ ...target.dataset }).catch(error => toast(error.message));
});
$('#explain').addEventListener('submit', explain);
$('#sign-out').addEventListener('click', api.signOut);
$('#sign-in').addEventListener('submit', ({ target }) =>
  api.signIn(fields(target)).then(open, error => say($('#refusal'), error.message)));

if (api.signedIn()) {
  open();
} else {
  if ((await api.get('sign-in')).passwords) {
    $('#name-field').hidden = false;
    $('#secret-label').textContent = 'Password or admin token';
  }
  $('#sign-in').hidden = false;
}
