import './styles/base.css';
import './styles/panels.css';
import './styles/small-screens.css';
import { App } from './app';
import { Curtain } from './ui/curtain';

const curtain = new Curtain();
document.body.append(curtain.element);

// By now the server has put the token in a cookie, so it need not stay in the address bar for others to read.
const address = new URL(location.href);
address.searchParams.delete('token');
history.replaceState(null, '', address);

try {
  curtain.wait('Mobwise', 'Connecting…');
  new App(curtain).start();
} catch (error) {
  curtain.fail('The world cannot be drawn', 'This page needs WebGL 2, which the browser did not provide.');
  throw error;
}
