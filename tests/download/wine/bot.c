// A bot for Windows. With "play on" it takes the first action every time. With "linger" it starts
// a child, and neither ever answers or ends.
#include <process.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

static char line[1 << 20];

static int play(void) {
  while (fgets(line, sizeof line, stdin)) {
    if (!strstr(line, "\"type\":\"decide\"")) continue;
    printf("{\"id\":%d,\"choice\":0}\n", atoi(strstr(line, "\"id\":") + strlen("\"id\":")));
    fflush(stdout);
  }
  return 0;
}

int main(int count, char **words) {
  if (count != 2) return 1;
  if (!strcmp(words[1], "play on")) return play();
  if (!strcmp(words[1], "linger")) {
    _spawnl(_P_NOWAIT, "C:\\bot.exe", "bot", "child", NULL);
  } else if (!strcmp(words[1], "child")) {
    fputs("the child has started\n", stderr);
    fflush(stderr);
  } else {
    return 1;
  }
  Sleep(INFINITE);
}
