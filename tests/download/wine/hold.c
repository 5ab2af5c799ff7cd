// hold FILE shared|alone: keeps a file open until the input ends, as a reader or a scanner does.
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int count, char **words) {
  if (count != 3) return 1;
  DWORD all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  DWORD sharing = strcmp(words[2], "shared") ? 0 : all;
  HANDLE file = CreateFileA(words[1], GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
  if (file == INVALID_HANDLE_VALUE) return 1;
  puts("open");
  fflush(stdout);
  getchar();
  return !CloseHandle(file);
}
