"""The cautious player in other languages, and marks for the tests that need their tools."""

import shutil

import pytest

C = r"""
#include <stdio.h>
int main(void) {
    char line[999];
    int total;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "decide %*d %d", &total) < 1) puts("ready");
        else puts(total < 12 ? "hit" : "stand");
        fflush(stdout);
    }
}
"""
JAVA = """
public class Bot {
    public static void main(String[] arguments) {
        for (var in = new java.util.Scanner(System.in); in.hasNextLine();) {
            String[] words = in.nextLine().split(" ");
            if (words[0].equals("start")) System.out.println("ready");
            else System.out.println(Integer.parseInt(words[2]) < 12 ? "hit" : "stand");
        }
    }
}
"""
JAVASCRIPT = """
require("readline").createInterface({input: process.stdin}).on("line", line => {
    const [verb, , total] = line.split(" ");
    console.log(verb == "start" ? "ready" : total < 12 ? "hit" : "stand");
});
"""
RUST = """
fn main() {
    for line in std::io::stdin().lines() {
        match line.unwrap().split(' ').nth(2).unwrap().parse::<u32>() {
            Ok(total) => println!("{}", if total < 12 { "hit" } else { "stand" }),
            Err(_) => println!("ready"),
        }
    }
}
"""


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {missing}")
