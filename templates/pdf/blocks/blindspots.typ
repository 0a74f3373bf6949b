#import "../rankings.typ": pieces
